"""Classes of ASCII characters, `Template` and `Formatter`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = "01234567"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace
_CONVERTERS: dict[str, Callable[[object], str]] = {"s": str, "r": repr, "a": ascii}


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _Placeholder:
    """A template class's pattern, compiled when it is first used."""

    def __init__(self, source: Any = None) -> None:
        self.source = source

    def __get__(self, instance: object, owner: Any) -> Any:
        import re

        mark, name = re.escape(owner.delimiter), owner.idpattern
        braced = r"\{(?P<braced>" + (owner.braceidpattern or name) + r")\}"
        source = self.source or f"{mark}(?:(?P<escaped>{mark})|(?P<named>{name})|{braced}|(?P<invalid>))"
        owner.pattern = re.compile(source, owner.flags | re.VERBOSE) if isinstance(source, str) else source
        return owner.pattern


class Template:
    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern = None
    flags = 2
    pattern = _Placeholder()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.pattern = _Placeholder(cls.__dict__.get("pattern"))

    def __init__(self, template: str) -> None:
        self.template = template

    def _name(self, found: Any) -> Any:
        name = found["named"] or found["braced"]
        if name is None and found["escaped"] is None and found["invalid"] is None:
            raise ValueError("Unrecognized named group in pattern", self.pattern)
        return name

    def _fill(self, mapping: Any, overrides: dict[str, object], is_strict: bool) -> Any:
        def replace(found: Any) -> Any:
            name = self._name(found)
            if name is not None:
                try:
                    return str(overrides[name] if name in overrides else mapping[name])
                except KeyError:
                    if is_strict:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif is_strict:
                lines = self.template[: found.start("invalid")].splitlines(True) or [" "]
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return found[0]

        return self.pattern.sub(replace, self.template)

    def substitute(self, mapping: Any = {}, /, **kws: object) -> Any:  # noqa: B006
        return self._fill(mapping, kws, True)

    def safe_substitute(self, mapping: Any = {}, /, **kws: object) -> Any:  # noqa: B006
        return self._fill(mapping, kws, False)

    def is_valid(self) -> bool:
        return all(self._name(found) or found["invalid"] is None for found in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        return list({name: 0 for found in self.pattern.finditer(self.template) if (name := self._name(found))})


def _find_any(text: str, wanted: str, at: int) -> int:
    length = len(text)
    while at < length and text[at] not in wanted:
        at += 1
    return at


def _read_field(text: str, start: int) -> tuple[str, str, str | None, int]:
    """The name, the specification and the conversion of the field after a `{`, and where it ends."""
    end = text.find("}", start)
    name, _, spec = text[start:end].partition(":")
    if end >= 0 and (not name or name.isalnum() or name.isidentifier()) and "{" not in spec:
        return name, spec, None, end + 1
    at = _find_any(text, "{}[:!", start)
    while (sign := text[at : at + 1]) == "[":
        at = _find_any(text, "{}[:!", _find_any(text, "]", at))
    name, conversion = text[start:at], None
    if sign in "{":
        raise ValueError("unexpected '{' in field name" if sign else "expected '}' before end of string")
    if sign == "!":
        conversion, at = text[at + 1 : at + 2], at + 2
        if not conversion:
            raise ValueError("end of string while looking for conversion specifier")
        if text[at : at + 1] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    start, depth = at + 1, 1
    while depth:
        at = _find_any(text, "{}", at) + 1
        if at > len(text):
            raise ValueError("unmatched '{' in format spec")
        depth += 1 if text[at - 1] == "{" else -1
    return name, text[start : at - 1], conversion, at


def _key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


class Formatter:
    def format(self, format_string: str, /, *args: object, **kwargs: object) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        used: set[int | str] = set()
        automatic, is_manual = 0, False

        def expand(text: str, depth: int) -> str:
            nonlocal automatic, is_manual
            if depth > 2:
                raise ValueError("Max string recursion exceeded")
            pieces = []
            for literal, name, spec, conversion in self.parse(text):
                if literal:
                    pieces.append(literal)
                if name is None:
                    continue
                if not name:
                    name, automatic = str(automatic), automatic + 1
                elif name.isdigit():
                    is_manual = True
                if is_manual and automatic:
                    raise ValueError("cannot switch from manual field specification to automatic field numbering")
                value, key = self.get_field(name, args, kwargs)
                used.add(key)
                value = self.convert_field(value, conversion)
                pieces.append(self.format_field(value, expand(spec or "", depth + 1) if spec or depth == 2 else ""))
            return "".join(pieces)

        result = expand(format_string, 0)
        self.check_unused_args(used, args, kwargs)
        return result

    def parse(self, format_string: str) -> Iterator[tuple[str, str | None, str | None, str | None]]:
        if not isinstance(format_string, str):
            raise TypeError(f"expected str, got {type(format_string).__name__}")
        start, opening, length = 0, -1, len(format_string)
        while start < length:
            if opening < start and (opening := format_string.find("{", start)) < 0:
                opening = length
            if (at := format_string.find("}", start, opening)) < 0:
                at = opening
            literal, pair = format_string[start:at], format_string[at : at + 2]
            if pair in ("", "{{", "}}"):
                yield literal + pair[:1], None, None, None
                start = at + 2
            elif pair == "{" or pair[0] == "}":
                raise ValueError(f"Single '{pair[0]}' encountered in format string")
            else:
                name, spec, conversion, start = _read_field(format_string, at + 1)
                yield literal, name, spec, conversion

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, int | str]:
        at = len(field_name) if field_name.isalnum() else _find_any(field_name, ".[", 0)
        key = _key(field_name[:at])
        value = self.get_value(key, args, kwargs)
        while at < len(field_name):
            sign = field_name[at]
            end = _find_any(field_name, ".[" if sign == "." else "]", at + 1)
            step, at = field_name[at + 1 : end], end + (sign == "[")
            if sign not in ".[":
                raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
            if at > len(field_name):
                raise ValueError("Missing ']' in format string")
            if not step:
                raise ValueError("Empty attribute in format string")
            value = getattr(value, step) if sign == "." else value[_key(step)]
        return value, key

    def get_value(self, key: int | str, args: Any, kwargs: Any) -> Any:
        return (args if isinstance(key, int) else kwargs)[key]

    def check_unused_args(self, used_args: set[int | str], args: Any, kwargs: Any) -> None:
        pass

    def format_field(self, value: object, format_spec: str) -> str:
        return format(value, format_spec)

    def convert_field(self, value: object, conversion: str | None) -> object:
        if conversion is None:
            return value
        if conversion not in _CONVERTERS:
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return _CONVERTERS[conversion](value)
