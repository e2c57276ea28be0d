"""The members of `os` that are seldom used."""

from __future__ import annotations

import os
import sys
from os import fspath, listdir, mkdir, path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

_os: Any = os
name = "posix"
altsep, extsep, pathsep, linesep = None, ".", ":", "\n"
curdir, pardir, devnull = ".", "..", "/dev/null"
environ: dict[str, str] = _os._environment()


class _PathLikeType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return hasattr(type(instance), "__fspath__") if cls is PathLike else super().__instancecheck__(instance)


class PathLike(metaclass=_PathLikeType):
    def __class_getitem__(cls, item: object) -> type:
        return cls


def _described(kind: str, fields: str, values: Any) -> str:
    shown = [f"{field}={value!r}" for field, value in zip(fields.split(), values, strict=False)]
    return f"{kind}({', '.join(shown)})"


class stat_result(_os._stat_result):  # type: ignore[misc]
    """What `stat` returns on a PC, where the times as attributes have fractions."""

    __module__ = "os"

    def __repr__(self) -> str:
        fields = "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime"
        return _described("os.stat_result", fields, self)


class uname_result(tuple):  # type: ignore[type-arg]
    _FIELDS = "sysname nodename release version machine"

    def __getattr__(self, field: str) -> Any:
        if field not in (fields := self._FIELDS.split()):
            raise AttributeError(f"'uname_result' object has no attribute {field!r}")
        return self[fields.index(field)]

    def __repr__(self) -> str:
        return _described("", self._FIELDS, self)


def uname() -> uname_result:
    release, _, version = sys.version.partition(" ")
    return uname_result((sys.platform, sys.platform, release, version[1:-1], sys.implementation._machine))


def fsync(fd: Any) -> None:
    (open(fd, "wb", 0, closefd=False) if isinstance(fd, int) else fd).flush()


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


def removedirs(name: Any) -> None:
    os.rmdir(name)
    try:
        while (name := path.dirname(fspath(name).rstrip("/"))).strip("/"):
            os.rmdir(name)
    except OSError:
        return


class DirEntry:
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def is_symlink(self) -> bool:
        return path.islink(self)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return path.isdir(self) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return path.isfile(self) and (follow_symlinks or not self.is_symlink())

    def stat(self) -> Any:
        return os.stat(self)


class scandir:
    def __init__(self, path: Any = ".") -> None:
        self._folder, self._names = fspath(path), iter(listdir(path))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DirEntry:
        return DirEntry(self._folder, next(self._names))

    def close(self, *_: object) -> None:
        self._names = iter(())

    __enter__, __exit__ = __iter__, close


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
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
        below = path.join(top, entry)
        if followlinks or not path.islink(below):
            yield from walk(below, topdown, onerror, followlinks)
    if not topdown:
        yield top, directories, files
