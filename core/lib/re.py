"""Regular expressions. The compiler, the matcher, `Pattern` and `Match` are native, and `_re_extras` has the rest."""

from __future__ import annotations

import _re  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = (
    "compile search match fullmatch findall finditer split sub subn escape purge Pattern Match PatternError error "
    "RegexFlag NOFLAG A I L M S U X ASCII IGNORECASE LOCALE MULTILINE DOTALL UNICODE VERBOSE"
).split()
__dir__ = __all__.copy

Pattern = _re.Pattern
Match = _re.Match

_CACHE_SIZE = 32
# The backslash is first, so that those that are added are not escaped again.
_SPECIAL = "\\()[]{}?*+-|^$.&~# \t\n\r\v\f"
_cache: dict[object, Any] = {}


def __getattr__(name: str) -> Any:
    if name not in __all__ and name not in ("DEBUG", "Scanner"):
        raise AttributeError(f"module 're' has no attribute {name!r}")
    return globals().setdefault(name, getattr(__import__("_re_extras"), name))


def compile(pattern: Any, flags: int = 0) -> Any:
    key = pattern if not flags and type(pattern) is str else (type(pattern), pattern, flags)
    compiled = _cache.get(key)
    if compiled is not None:
        return compiled
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    if not isinstance(pattern, (str, bytes)):
        raise TypeError("first argument must be string or compiled pattern")
    if len(_cache) >= _CACHE_SIZE:
        del _cache[next(iter(_cache))]
    compiled = _cache[key] = _re.compile(pattern, flags)
    return compiled


def purge() -> None:
    _cache.clear()


def search(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).search(string)


def match(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).fullmatch(string)


def findall(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).findall(string)


def finditer(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).finditer(string)


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: Any) -> Any:
    if not isinstance(pattern, str):
        return escape(str(pattern, "latin-1")).encode("latin-1")
    for character in _SPECIAL:
        if character in pattern:
            pattern = pattern.replace(character, "\\" + character)
    return pattern
