"""FAT12, FAT16 and FAT32 with long names, after Microsoft's specification: sectors, the table and directories.

A directory entry is known by its *slot*, the number of 32-byte pieces before it on the device.
"""

from __future__ import annotations

import errno
import os
import time
from struct import pack, pack_into, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

READ_ONLY, _LABEL, _LONG_NAME, DIRECTORY, ARCHIVE = 1, 8, 15, 16, 32
_DELETED, _LAST_PIECE, CHAIN_END = 0xE5, 0x40, 0x0FFFFFFF
_SHORT_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&'()-@^_`{}~"
# The two sectors that are cached.
_TABLE, DATA = 0, 1
# The operations of a block device's `ioctl`.
INITIALISE, SYNC, BLOCK_COUNT, BLOCK_SIZE = 1, 3, 4, 5


def failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def _checksum(short: bytes) -> int:
    total = 0
    for byte in short[:11]:
        total = ((total >> 1 | total << 7) + byte) & 255
    return total


def now() -> int:
    year, month, day, hour, minute, second = time.localtime()[:6]
    return min(max(year - 1980, 0), 127) << 25 | month << 21 | day << 16 | hour << 11 | minute << 5 | second // 2


def _short_name(entry: bytes) -> str:
    stem, extension = (part.decode("latin-1").rstrip() for part in (entry[:8], entry[8:11]))
    stem, extension = stem.lower() if entry[12] & 8 else stem, extension.lower() if entry[12] & 16 else extension
    return f"{stem}.{extension}" if extension else stem


def exclusive(method: Callable[..., Any]) -> Callable[..., Any]:
    """A handler or a finalizer can run in the middle of an operation, and must not start another."""

    def guarded(self: Any, *arguments: Any) -> Any:
        volume = self._volume
        if volume._is_busy:
            raise failure(errno.EBUSY)
        try:
            volume._is_busy = True
            if not volume._bits:
                volume._load()
            return method(self, *arguments)
        finally:
            volume._is_busy = False

    return guarded


class Node:
    """A file or a directory. All that have a file open share one."""

    def __init__(self, slots: list[int], entry: bytes, bits: int) -> None:
        self.slots, self.entry = slots, entry
        high, self.stamp, low, self.size = unpack_from("<HIHI", entry, 20)
        self.first: int = low | high << 16 if bits == 32 else low
        self.is_directory = bool(entry[11] & DIRECTORY)
        self.kind = 0o040000 if self.is_directory else 0o100000
        self.is_dirty, self.users = False, 0
        # The cluster that was used last, and how many come before it.
        self.cluster = self.index = 0


class Volume:
    def __init__(self, bdev: Any) -> None:
        self._volume, self._device = self, bdev
        bdev.ioctl(INITIALISE, 0)
        self._size: int = bdev.ioctl(BLOCK_SIZE, 0) or 512
        self._buffers = bytearray(self._size), bytearray(self._size)
        self._cached, self._dirty = [-1, -1], [False, False]
        self._bits, self._is_busy = 0, False
        self._nodes: dict[int, Node] = {}

    def _transfer(self, writes: bool, sector: int, buffer: Any) -> None:
        answer = (self._device.writeblocks if writes else self._device.readblocks)(sector, buffer)
        if answer is False or (answer and answer is not True):
            raise failure(errno.EIO)

    def _write_back(self, cache: int) -> None:
        if self._dirty[cache]:
            for copy in range(self._tables if cache == _TABLE else 1):
                self._transfer(True, self._cached[cache] + copy * self._table_size, self._buffers[cache])
            self._dirty[cache] = False

    def _sector(self, cache: int, number: int, changes: bool = False) -> bytearray:
        if self._cached[cache] != number:
            self._write_back(cache)
            self._cached[cache] = -1
            self._transfer(False, number, self._buffers[cache])
            self._cached[cache] = number
        self._dirty[cache] |= changes
        return self._buffers[cache]

    def _load(self) -> None:
        """Finds the volume at the start of the device, or in one of its partitions."""
        self._cached = [-1, -1]
        for start in (0, *unpack_from("<8xI12xI12xI12xI", self._sector(DATA, 0), 446)):
            if start and start >= (self._device.ioctl(BLOCK_COUNT, 0) or 1 << 32):
                continue
            boot = self._sector(DATA, start)
            size, run, reserved, tables, roots, few, _, small, many, large = unpack_from("<HBHBHHBH8xII", boot, 11)
            if boot[510:512] == b"\x55\xaa" and size == self._size and run and reserved and tables in (1, 2):
                break
        else:
            raise failure(errno.ENODEV)
        self._run, self._tables, self._table_size, self._table = run, tables, small or large, start + reserved
        self._root_start = self._table + tables * self._table_size
        self._data: int = self._root_start + -(-roots * 32 // size)
        self._limit: int = (start + (few or many) - self._data) // run + 2
        bits = 12 if self._limit < 4087 else 16 if self._limit < 65527 else 32
        if not 2 < self._limit <= self._table_size * size * 8 // bits:
            raise failure(errno.ENODEV)
        self._root, summary = unpack_from("<IH", boot, 44) if bits == 32 else (0, 0)
        self._free, self._next, self._summary = -1, 2, 0
        if summary and (sector := self._sector(DATA, start + summary))[:4] == b"RRaA":
            free, self._next = unpack_from("<II", sector, 488)
            self._free, self._summary = free if free < self._limit else -1, start + summary
        self._bits, self._has_allocated = bits, False

    def _link(self, cluster: int, new: int | None = None) -> int:
        """A cluster's entry in the table, which is then replaced if there is a `new` one."""
        bits = self._bits
        start, shift = divmod(cluster * (bits // 4), 2)
        mask, old = ((1 << bits) - 1 & CHAIN_END) << 4 * shift, 0
        for index in range((bits + 4) // 8):
            sector, at = divmod(start + index, self._size)
            buffer = self._sector(_TABLE, self._table + sector, new is not None)
            old |= buffer[at] << 8 * index
            if new is not None:
                buffer[at] ^= (buffer[at] ^ new << 4 * shift >> 8 * index) & mask >> 8 * index & 255
        return (old & mask) >> 4 * shift

    def _allocate(self, after: int) -> int:
        for step in range(self._limit - 2):
            if not self._link(cluster := (self._next - 2 + step) % (self._limit - 2) + 2):
                self._link(cluster, CHAIN_END)
                if after:
                    self._link(after, cluster)
                self._next, self._free, self._has_allocated = cluster + 1, max(self._free - 1, -1), True
                return cluster
        raise failure(errno.ENOSPC)

    def _release(self, cluster: int) -> None:
        while 2 <= cluster < self._limit:
            cluster = self._link(cluster, 0)
            self._free, self._has_allocated = self._free + (self._free >= 0), True

    def _new_directory_cluster(self, after: int) -> int:
        """It is cleared before anything leads to it."""
        cluster = self._allocate(0)
        self._write_back(DATA)
        self._cached[DATA] = -1
        for sector in range(self._run):
            self._transfer(True, self._data + (cluster - 2) * self._run + sector, bytearray(self._size))
        if after:
            self._link(after, cluster)
        return cluster

    def _slots(self, cluster: int, grows: bool = False) -> Iterator[int]:
        each, cluster = self._size // 32, cluster or self._root
        if not cluster:
            yield from range(self._root_start * each, self._data * each)
        # No directory has more than 65,536 entries, so a chain that goes round in a circle ends too.
        for _ in range(-(-65536 // (each * self._run))):
            if not 2 <= cluster < self._limit:
                return
            start = (self._data + (cluster - 2) * self._run) * each
            yield from range(start, start + self._run * each)
            following = self._link(cluster)
            cluster = self._new_directory_cluster(cluster) if grows and following >= self._limit else following

    def _entry(self, slot: int, new: bytes = b"", start: int = 0) -> bytes:
        sector, index = divmod(slot, self._size // 32)
        buffer = self._sector(DATA, sector, bool(new))
        buffer[32 * index + start : 32 * index + start + len(new)] = new
        return bytes(buffer[32 * index : 32 * index + 32])

    def _children(self, folder: Node) -> Iterator[tuple[str, list[int], bytes]]:
        if not folder.is_directory:
            raise failure(errno.ENOTDIR)
        slots: list[int] = []
        text, checksum = b"", -1
        for slot in self._slots(folder.first):
            if not (entry := self._entry(slot))[0]:
                return
            if entry[0] != _DELETED and entry[11] == _LONG_NAME:
                if entry[0] & _LAST_PIECE:
                    slots, text, checksum = [], b"", entry[13]
                slots.append(slot)
                text = entry[1:11] + entry[14:26] + entry[28:] + text
                continue
            if entry[0] not in (_DELETED, ord(".")) and not entry[11] & _LABEL:
                if slots and checksum == _checksum(entry):
                    yield text.decode("utf-16-le", "replace").partition("\0")[0], [*slots, slot], entry
                else:
                    yield _short_name(entry), [slot], entry
            slots, text = [], b""

    def _child(self, folder: Node, name: str) -> Node | None:
        name = name.rstrip(". ").upper()
        for found, slots, entry in self._children(folder):
            if name == found.upper() or ("~" in name and name == _short_name(entry)):
                return self._nodes.get(slots[-1]) or Node(slots, entry, self._bits)
        return None

    def _add(self, folder: Node, name: str, details: bytes) -> Node:
        """`details` is all of an entry from its attributes on."""
        name = name.rstrip(". ")
        text = name.encode("utf-16-le")
        if not 0 < len(text) <= 510 or any(letter < " " or letter in '"*:<>?\\|' for letter in name):
            raise failure(errno.EINVAL)
        parts = name.lstrip(".").rsplit(".", 1) + [""]
        stem, extension = ("".join(letter for letter in part.upper() if letter in _SHORT_LETTERS) for part in parts[:2])
        short, number = f"{stem:8.8}{extension:3.3}".encode(), 0
        case = 8 * parts[0].islower() | 16 * parts[1].islower()
        entries = [short + details[:1] + bytes([case]) + details[2:]]
        if not stem or _short_name(entries[0]) != name:
            taken = {entry[:11] for _, _, entry in self._children(folder)}
            while not number or short in taken:
                number += 1
                short = f"{stem[: 7 - len(str(number))] + '~' + str(number):8}{extension:3.3}".encode()
            entries = [short + details[:1] + b"\0" + details[2:]]
            for order, start in enumerate(range(0, len(text), 26), 1):
                piece = (text[start:] + b"\0\0" + b"\xff" * 26)[:26]
                head = bytes([order | _LAST_PIECE * (start + 26 >= len(text))]) + piece[:10]
                entries.insert(0, head + bytes([_LONG_NAME, 0, _checksum(short)]) + piece[10:22] + b"\0\0" + piece[22:])
        slots: list[int] = []
        for slot in self._slots(folder.first, True):
            slots = [*slots, slot] if self._entry(slot)[0] in (0, _DELETED) else []
            if len(slots) == len(entries):
                self._write_back(_TABLE)
                for index, entry in enumerate(entries):
                    self._entry(slots[index], entry)
                return Node(slots, entries[-1], self._bits)
        raise failure(errno.ENOSPC)

    def _erase(self, node: Node) -> None:
        for slot in node.slots:
            self._entry(slot, bytes([_DELETED]))
        self._nodes.pop(node.slots[-1], None)
        node.slots = []

    def _commit(self, node: Node | None = None) -> None:
        """The data and the table go first, so that no entry leads to what is not there."""
        self._write_back(DATA)
        self._write_back(_TABLE)
        if node and node.is_dirty and node.slots:
            node.stamp = now()
            place = pack("<HIHI", node.first >> 16, node.stamp, node.first & 0xFFFF, node.size)
            node.entry, node.is_dirty = self._entry(node.slots[-1], place, 20), False
        if self._summary and self._has_allocated:
            pack_into("<iI", self._sector(DATA, self._summary, True), 488, self._free, self._next)
            self._has_allocated = False
        self._write_back(DATA)
        self._device.ioctl(SYNC, 0)

    def _remove(self, node: Node) -> None:
        if node.entry[11] & READ_ONLY or not node.slots:
            raise failure(errno.EACCES)
        if node.is_directory and any(self._children(node)):
            raise failure(errno.ENOTEMPTY)
        self._erase(node)
        self._write_back(DATA)
        self._release(node.first)
        node.first = node.size = 0
