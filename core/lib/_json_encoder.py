"""The part of `json` for writing with options."""

from __future__ import annotations

import _json_codec  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

    Hook = Callable[[Any], Any] | None

__name__ = "json.encoder"


class JSONEncoder:
    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Hook = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","
        if default is not None:
            self.default = default  # type: ignore[method-assign, assignment]

    def default(self, o: object) -> NoReturn:
        raise TypeError(f"Object of type {o.__class__.__name__} is not JSON serializable")

    def iterencode(self, o: object, _one_shot: bool = False) -> Iterator[str]:
        indent = self.indent if self.indent is None or isinstance(self.indent, str) else " " * self.indent
        switches = self.skipkeys, self.ensure_ascii, self.check_circular, self.allow_nan, self.sort_keys
        default = None if getattr(self.default, "__func__", None) is JSONEncoder.default else self.default
        yield _json_codec.write(o, default, indent, self.item_separator, self.key_separator, *switches)

    def encode(self, o: object) -> str:
        return "".join(self.iterencode(o, _one_shot=True))
