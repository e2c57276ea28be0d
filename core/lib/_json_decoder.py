"""The part of `json` for reading with options, bytes or errors."""

from __future__ import annotations

import _json_codec  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Hook = Callable[[Any], Any] | None

__name__ = "json.decoder"


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.msg, self.doc, self.pos)


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Hook = None,
        parse_float: Hook = None,
        parse_int: Hook = None,
        parse_constant: Hook = None,
        strict: bool = True,
        object_pairs_hook: Hook = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_int, self.parse_float = parse_int or int, parse_float or float
        self.parse_constant = parse_constant or float

    def _read(self, text: str, index: int | None) -> Any:
        parsers = self.parse_int, self.parse_float, self.parse_constant
        return _json_codec.read(text, index, self.strict, self.object_hook, self.object_pairs_hook, *parsers)

    def raw_decode(self, s: str, idx: int = 0) -> Any:
        return self._read(s, idx)

    def decode(self, s: str) -> Any:
        if type(self).raw_decode is JSONDecoder.raw_decode:
            return self._read(s, None)
        value, end = self.raw_decode(s, idx=len(s) - len(s.lstrip(" \t\n\r")))
        if rest := s[end:].lstrip(" \t\n\r"):
            raise JSONDecodeError("Extra data", s, len(s) - len(rest))
        return value


def detect_encoding(b: bytes | bytearray) -> str:
    """Goes by a byte-order mark or, since JSON starts with ASCII, by where the zeros are."""
    if b.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if b.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    if b.startswith(b"\xef\xbb\xbf"):
        return "utf-8-sig"
    if len(b) in (0, 1, 3) or b[0] and b[1]:
        return "utf-8"
    is_wide = len(b) > 2 and (b[1:4] == b"\0\0\0" if b[0] else not b[1])
    return f"utf-{32 if is_wide else 16}-{'le' if b[0] else 'be'}"
