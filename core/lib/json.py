"""JSON. Values are read and written natively, and the classes are loaded when a program needs them."""

from __future__ import annotations

import sys

import _json_codec  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = "dump dumps load loads JSONDecoder JSONDecodeError JSONEncoder".split()
__dir__ = __all__.copy

_json: Any = sys.modules[__name__]
# Programs name these two, and one module takes less memory than three.
decoder = encoder = sys.modules["json.decoder"] = sys.modules["json.encoder"] = _json


def __getattr__(name: str) -> Any:
    if name not in ("JSONDecodeError", "JSONDecoder", "JSONEncoder", "detect_encoding"):
        raise AttributeError(f"module 'json' has no attribute {name!r}")
    part = __import__("_json_encoder" if name == "JSONEncoder" else "_json_decoder")
    return globals().setdefault(name, getattr(part, name))


def dumps(obj: object, *, cls: Any = None, **options: Any) -> Any:
    if cls is None and not options:
        return _json_codec.write(obj, None, None, ", ", ": ", False, True, True, True)
    return (cls or _json.JSONEncoder)(**options).encode(obj)


def dump(obj: object, fp: Any, *, cls: Any = None, **options: Any) -> None:
    pieces = (cls or _json.JSONEncoder)(**options).iterencode(obj) if cls or options else [dumps(obj)]
    for piece in pieces:
        fp.write(piece)


def loads(s: Any, *, cls: Any = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode(_json.detect_encoding(s), "surrogatepass")
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {s.__class__.__name__}")
    elif s.startswith("\ufeff"):
        raise _json.JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    if cls is None and not options:
        return _json_codec.read(s, None, True, None, None, int, float, float)
    return (cls or _json.JSONDecoder)(**options).decode(s)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)
