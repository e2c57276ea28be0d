"""POSIX path names."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."
_DIRECTORY, _REGULAR_FILE = 0o040000, 0o100000
_file_type: Callable[[Any], int] = os._file_type  # type: ignore[attr-defined]
_text: Callable[[Any], str] = os._path_text  # type: ignore[attr-defined]
normpath: Callable[[Any], str] = os._normpath  # type: ignore[attr-defined]
_MOST_LINKS = 40


def _parts(path: str) -> list[str]:
    return [part for part in path.split("/") if part not in ("", ".")]


def _shared_length(sequences: list[Any]) -> int:
    length = 0
    for column in zip(*sequences, strict=False):
        if column.count(column[0]) < len(column):
            break
        length += 1
    return length


def isabs(path: Any) -> bool:
    return _text(path).startswith("/")


def normcase(path: Any) -> str:
    return _text(path)


def join(first: Any, *rest: Any) -> str:
    joined = _text(first)
    for given in rest:
        part = _text(given)
        joined = part if part[:1] == "/" else joined + part if joined[-1:] in "/" else f"{joined}/{part}"
    return joined


def split(path: Any) -> tuple[str, str]:
    head, slash, tail = _text(path).rpartition("/")
    return head.rstrip("/") or head + slash, tail


def dirname(path: Any) -> str:
    return split(path)[0]


def basename(path: Any) -> str:
    return split(path)[1]


def splitext(path: Any) -> tuple[str, str]:
    text = _text(path)
    if "." not in basename(text).lstrip("."):
        return text, ""
    dot = text.rindex(".")
    return text[:dot], text[dot:]


def splitdrive(path: Any) -> tuple[str, str]:
    return "", _text(path)


def abspath(path: Any) -> str:
    return normpath(path if isabs(path) else join(os.getcwd(), path))


def realpath(path: Any) -> str:
    resolved, links = "/", 0
    waiting = _parts(join(os.getcwd(), path))[::-1]
    while waiting:
        step = normpath(join(resolved, waiting.pop()))
        if links < _MOST_LINKS and islink(step):
            target = os.readlink(step)
            waiting += _parts(target)[::-1]
            links += 1
            step = "/" if isabs(target) else resolved
        resolved = step
    return resolved


def relpath(path: Any, start: Any = None) -> str:
    if not _text(path):
        raise ValueError("no path specified")
    target, origin = _parts(abspath(path)), _parts(abspath("." if start is None else start))
    shared = _shared_length([target, origin])
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def commonprefix(paths: Iterable[Any]) -> str:
    texts = [_text(path) for path in paths]
    return texts[0][: _shared_length(texts)] if texts else ""


def commonpath(paths: Iterable[Any]) -> str:
    texts = [_text(path) for path in paths]
    if not texts:
        raise ValueError("commonpath() arg is an empty sequence")
    if len(set(map(isabs, texts))) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    parts = [_parts(text) for text in texts]
    return "/" * isabs(texts[0]) + "/".join(parts[0][: _shared_length(parts)])


def expanduser(path: Any) -> str:
    text = _text(path)
    if text.partition("/")[0] != "~" or "HOME" not in os.environ:
        return text
    return os.environ["HOME"].rstrip("/") + text[1:] or "/"


def exists(path: Any) -> bool:
    return _file_type(path) != 0


def isdir(path: Any) -> bool:
    return _file_type(path) == _DIRECTORY


def isfile(path: Any) -> bool:
    return _file_type(path) == _REGULAR_FILE


def islink(path: Any) -> bool:
    try:
        os.readlink(path)
    except (OSError, ValueError):
        return False
    return True


def getsize(path: Any) -> int:
    return os.stat(path).st_size


def getmtime(path: Any) -> float:
    return os.stat(path).st_mtime
