"""The flags, errors and descriptions of `re`, and `Scanner`. They are loaded when a program needs them."""

from __future__ import annotations

import _re  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

__name__ = "re"

_FLAGS = dict(ASCII=256, IGNORECASE=2, LOCALE=4, UNICODE=32, MULTILINE=8, DOTALL=16, VERBOSE=64, DEBUG=128).items()
_ALL_FLAGS = 510


def _flag_names(flags: int) -> list[str]:
    names = ["re." + name for name, bit in _FLAGS if flags & bit]
    return names + [hex(flags & ~_ALL_FLAGS)] if flags & ~_ALL_FLAGS else names


class RegexFlag(int):
    """Acts as an `enum.IntFlag`, without the memory that importing `enum` takes."""

    def __repr__(self) -> str:
        return "|".join(_flag_names(int(self))) or "re.NOFLAG"

    def __or__(self, other: int) -> RegexFlag:
        return RegexFlag(int(self) | int(other)) if isinstance(other, int) else NotImplemented

    def __and__(self, other: int) -> RegexFlag:
        return RegexFlag(int(self) & int(other)) if isinstance(other, int) else NotImplemented

    def __xor__(self, other: int) -> RegexFlag:
        return RegexFlag(int(self) ^ int(other)) if isinstance(other, int) else NotImplemented

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> RegexFlag:
        return self ^ (1 << max(self.bit_length(), 9)) - 1

    def __contains__(self, other: int) -> bool:
        return self & other == other

    def __iter__(self) -> Iterator[RegexFlag]:
        return (getattr(RegexFlag, name) for name, bit in _FLAGS if self & bit)

    @property
    def name(self) -> str:
        return repr(self).replace("re.", "")

    @property
    def value(self) -> int:
        return int(self)


def _flag(name: str, value: int) -> RegexFlag:
    flag = RegexFlag(value)
    setattr(RegexFlag, name, flag)
    return flag


NOFLAG = _flag("NOFLAG", 0)
A, I, L, U, M, S, X, DEBUG = [_flag(*flag) for flag in _FLAGS]  # noqa: E741
ASCII, IGNORECASE, LOCALE, UNICODE, MULTILINE, DOTALL, VERBOSE = A, I, L, U, M, S, X


class PatternError(Exception):
    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            lines = pattern.split("\n" if isinstance(pattern, str) else b"\n")
            before = pattern[:pos].split("\n" if isinstance(pattern, str) else b"\n")
            self.lineno, self.colno = len(before), len(before[-1]) + 1
            msg += f" at position {pos}" + (f" (line {self.lineno}, column {self.colno})" if lines[1:] else "")
        super().__init__(msg)


error = PatternError


def _complain(message: str, pattern: Any, position: int | None) -> NoReturn:
    if not isinstance(pattern, str):
        message, pattern = message.encode("ascii", "backslashreplace").decode(), bytes(pattern)
    raise PatternError(message, None if position is None else pattern, position)


def _describe(it: Any) -> str:
    if isinstance(it, _re.Match):
        return f"<re.Match object; span={it.span()}, match={it[0]!r:.50}>"
    flags = it.flags & ~UNICODE.value
    names = sorted(_flag_names(flags), key=lambda name: getattr(RegexFlag, name[3:], flags))
    return f"re.compile({it.pattern!r:.200}{', ' if names else ''}{'|'.join(names)})"


class Scanner:
    """Splits a text into tokens, given pairs of a pattern and what to make of it."""

    def __init__(self, lexicon: list[tuple[Any, Any]], flags: int = 0) -> None:
        self.lexicon = lexicon
        self.match: Any = None
        self._rules = [(__import__("re").compile(phrase, flags), action) for phrase, action in lexicon]

    def scan(self, string: Any) -> tuple[list[Any], Any]:
        tokens: list[Any] = []
        at = 0
        while True:
            matches = ((found, action) for rule, action in self._rules if (found := rule.match(string, at)))
            self.match, action = next(matches, (None, None))
            if not self.match or self.match.end() == at:
                return tokens, string[at:]
            at = self.match.end()
            token = action(self, self.match[0]) if callable(action) else action
            if token is not None:
                tokens.append(token)
