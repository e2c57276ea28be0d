"""`vfs.VfsFat`: paths, and the methods of a filesystem."""

from __future__ import annotations

import errno
import io
import os
import time
from struct import pack

from .files import File
from .volume import ARCHIVE, DIRECTORY, READ_ONLY, Node, Volume, exclusive, failure, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_os: Any = os


class VfsFat(Volume):
    _is_read_only, _directory = False, "/"

    def __repr__(self) -> str:
        return "<VfsFat>"

    def _absolute(self, path: str) -> str:
        return str(_os._absolute(path if path.startswith("/") else f"{self._directory}/{path}"))

    def _find(self, path: str) -> Node:
        node: Node | None = Node([], bytes(11) + bytes([DIRECTORY]) + bytes(20), 0)
        for name in self._absolute(path).split("/"):
            node = self._child(node, name) if name and node else node
        if not node:
            raise failure(errno.ENOENT)
        return node

    def _place(self, path: str, writes: bool = True) -> tuple[Node, str, Node | None]:
        """The folder that a path is in, its last name, and what has that name now."""
        if writes and self._is_read_only:
            raise failure(errno.EROFS)
        above, _, name = self._absolute(path).rpartition("/")
        folder = self._find(above + "/")
        return folder, name, self._child(folder, name) if name else folder

    @staticmethod
    def mkfs(bdev: Any) -> None:
        from .format import mkfs

        mkfs(bdev)

    def mount(self, readonly: bool, mkfs: bool) -> None:
        self._is_read_only = readonly
        try:
            self.sync()
        except OSError as error:
            if not mkfs or error.errno != errno.ENODEV:
                raise
            self.mkfs(self._device)

    @exclusive
    def sync(self) -> None:
        for node in list(self._nodes.values()):
            self._commit(node)
            if not node.users:
                del self._nodes[node.slots[-1]]

    umount = sync

    @exclusive
    def open(self, path: str, mode: str) -> Any:
        reads, writes = "r" in mode or "+" in mode, "r" not in mode or "+" in mode
        folder, name, node = self._place(path, writes)
        if not node:
            if "r" in mode:
                raise failure(errno.ENOENT)
            node = self._add(folder, name, pack("<BxxI2xHIHI", ARCHIVE, now(), 0, now(), 0, 0))
        elif node.is_directory or "x" in mode or (writes and node.entry[11] & READ_ONLY):
            raise failure(errno.EISDIR if node.is_directory else errno.EEXIST if "x" in mode else errno.EACCES)
        raw: Any = File(self, node, mode)
        raw.name = path
        if "w" in mode:
            raw._shorten(0)
        buffered: Any = io.BufferedRandom if reads and writes else io.BufferedReader if reads else io.BufferedWriter
        stream: Any = buffered(raw)
        if "b" not in mode:
            stream = io.TextIOWrapper(stream)
            stream.mode = mode
        return stream

    @exclusive
    def stat(self, path: str) -> tuple[int, ...]:
        node = self._find(path)
        day, clock = divmod(node.stamp or 0x210000, 0x10000)
        fields = 1980 + (day >> 9), day >> 5 & 15, day & 31, clock >> 11, clock >> 5 & 63, clock % 32 * 2, 0, 0, -1
        return (node.kind, 0, 0, 0, 0, 0, node.size) + (int(time.mktime(fields)),) * 3

    @exclusive
    def statvfs(self, path: str) -> tuple[int, ...]:
        if self._free < 0:
            self._free = sum(not self._link(cluster) for cluster in range(2, self._limit))
        return (self._size * self._run,) * 2 + (self._limit - 2, self._free, self._free, 0, 0, 0, 0, 255)

    @exclusive
    def ilistdir(self, path: str = "") -> Iterator[tuple[str, int, int, int]]:
        found = []
        for name, slots, entry in self._children(self._find(path)):
            node = self._nodes.get(slots[-1]) or Node(slots, entry, self._bits)
            found.append((name, node.kind, 0, node.size))
        return iter(found)

    @exclusive
    def chdir(self, path: str) -> None:
        if not self._find(path).is_directory:
            raise failure(errno.ENOTDIR)
        self._directory = self._absolute(path)

    def getcwd(self) -> str:
        return self._directory

    def _point_up(self, cluster: int, parent: int) -> None:
        for slot, name, target in zip(self._slots(cluster), (b".", b".."), (cluster, parent), strict=False):
            self._entry(slot, name.ljust(11) + pack("<B8xHIHI", DIRECTORY, target >> 16, now(), target & 0xFFFF, 0))

    @exclusive
    def mkdir(self, path: str) -> None:
        folder, name, node = self._place(path)
        if node:
            raise failure(errno.EEXIST)
        first = self._new_directory_cluster(0)
        try:
            self._point_up(first, folder.first)
            self._add(folder, name, pack("<BxxI2xHIHI", DIRECTORY, now(), first >> 16, now(), first & 0xFFFF, 0))
        except OSError:
            self._release(first)
            raise
        finally:
            self._commit()

    @exclusive
    def remove(self, path: str) -> None:
        if not (node := self._place(path)[2]):
            raise failure(errno.ENOENT)
        self._remove(node)
        self._commit()

    rmdir = remove

    @exclusive
    def rename(self, old: str, new: str) -> None:
        node, (folder, name, other) = self._find(old), self._place(new)
        if not node.slots or self._absolute(new).upper().startswith(self._absolute(old).upper() + "/"):
            raise failure(errno.EINVAL)
        if other and other.slots != node.slots:
            if other.is_directory != node.is_directory:
                raise failure(errno.EISDIR if other.is_directory else errno.ENOTDIR)
            self._remove(other)
        self._commit(node)
        moved = self._add(folder, name, node.entry[11:])
        self._erase(node)
        node.slots = moved.slots
        if node.users:
            self._nodes[node.slots[-1]] = node
        if node.is_directory:
            self._point_up(node.first, folder.first)
        self._commit()
