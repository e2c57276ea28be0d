"""Files, directories and the environment."""

from __future__ import annotations

import _os  # type: ignore[import-not-found]
from _os import chdir, fspath, getcwd, listdir, mkdir, remove, rename, rmdir, urandom  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

name = "posix"
sep, altsep, extsep, pathsep, linesep = "/", None, ".", ":", "\n"
curdir, pardir, devnull = ".", "..", "/dev/null"
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
error = OSError
unlink = remove
replace = rename
strerror = _os.strerror
environ: dict[str, str] = _os.environment()

_STAT_FIELDS = ("mode", "ino", "dev", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime")
_FILE_TYPE = 0o170000


class _PathLikeType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return hasattr(type(instance), "__fspath__") if cls is PathLike else super().__instancecheck__(instance)


class PathLike(metaclass=_PathLikeType):
    def __class_getitem__(cls, item: object) -> type:
        return cls


class stat_result(tuple):  # type: ignore[type-arg]
    """The platform tells the mode, the size and one time. The other fields are zero."""

    def __getattr__(self, field: str) -> Any:
        if not field.startswith("st_") or field[3:] not in _STAT_FIELDS:
            raise AttributeError(f"'os.stat_result' object has no attribute {field!r}")
        return self[_STAT_FIELDS.index(field[3:])]

    def __repr__(self) -> str:
        return (
            "os.stat_result("
            + ", ".join(f"st_{field}={value}" for field, value in zip(_STAT_FIELDS, self, strict=True))
            + ")"
        )


def stat(path: Any) -> stat_result:
    mode, size, modified = _os.stat(path)
    result = stat_result((mode, 0, 0, 0, 0, 0, size) + (int(modified),) * 3)
    result.__dict__.update(st_atime=modified, st_mtime=modified, st_ctime=modified)
    return result


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def fsencode(filename: Any) -> bytes:
    filename = fspath(filename)
    return filename.encode() if isinstance(filename, str) else bytes(filename)


def fsdecode(filename: Any) -> str:
    filename = fspath(filename)
    return filename if isinstance(filename, str) else str(filename, "utf-8")


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent = path.dirname(fspath(name).rstrip("/"))
    if parent and not path.exists(parent):
        makedirs(parent, exist_ok=True)
    try:
        mkdir(name, mode)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def ilistdir(directory: Any = ".") -> Iterator[tuple[str, int, int, int]]:
    """MicroPython's listing: the name, type, inode and size of each entry."""
    for entry in listdir(directory):
        mode, size, _ = _os.stat(path.join(directory, entry))
        yield entry, mode & _FILE_TYPE, 0, size


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None
) -> Iterator[tuple[str, list[str], list[str]]]:
    top = fspath(top)
    try:
        entries = listdir(top)
    except OSError as failure:
        if onerror:
            onerror(failure)
        return
    directories: list[str] = []
    files: list[str] = []
    for entry in entries:
        (directories if path.isdir(path.join(top, entry)) else files).append(entry)
    if topdown:
        yield top, directories, files
    for entry in directories:
        if not path.islink(below := path.join(top, entry)):
            yield from walk(below, topdown, onerror)
    if not topdown:
        yield top, directories, files


from . import path  # noqa: E402
