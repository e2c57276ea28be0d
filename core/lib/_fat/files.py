"""An open file on a FAT volume."""

from __future__ import annotations

import errno
import io

from .volume import CHAIN_END, DATA, Node, Volume, exclusive, failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class File(io.RawIOBase):
    def __init__(self, volume: Volume, node: Node, mode: str) -> None:
        self._volume, self._node, self.mode = volume, node, mode
        self._position = node.size if "a" in mode else 0
        volume._nodes[node.slots[-1]] = node
        node.users += 1

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def _locate(self, position: int, grows: bool) -> tuple[int, int]:
        """The sector that holds a byte, and where it is in that."""
        volume, node = self._volume, self._node
        sector, at = divmod(position, volume._size)
        if grows and not node.first:
            node.first, node.cluster, node.is_dirty = volume._allocate(0), 0, True
        if not node.cluster or node.index > sector // volume._run:
            node.cluster, node.index = node.first, 0
        while node.index < sector // volume._run and 2 <= node.cluster < volume._limit:
            following = volume._link(node.cluster)
            node.cluster = volume._allocate(node.cluster) if grows and following >= volume._limit else following
            node.index += 1
        if not 2 <= node.cluster < volume._limit:
            raise failure(errno.EIO)
        return volume._data + (node.cluster - 2) * volume._run + sector % volume._run, at

    @exclusive
    def read(self, size: int = -1, /) -> bytes:  # type: ignore[override, unused-ignore]
        left = max(self._node.size - self._position, 0)
        data, done = bytearray(left if size < 0 else min(size, left)), 0
        while done < len(data):
            sector, at = self._locate(self._position + done, False)
            piece = self._volume._sector(DATA, sector)[at : at + len(data) - done]
            data[done : done + len(piece)] = piece
            done += len(piece)
        self._position += done
        return bytes(data)

    def _put(self, position: int, data: Any, count: int) -> None:
        """Without data, it writes zeros."""
        volume, node, done = self._volume, self._node, 0
        if not node.slots or position + count >= 1 << 32:
            raise failure(errno.EFBIG if node.slots else errno.EBADF)
        while done < count:
            sector, at = self._locate(position + done, True)
            length = min(volume._size - at, count - done)
            volume._sector(DATA, sector, True)[at : at + length] = data[done : done + length] if data else bytes(length)
            done += length
            node.size, node.is_dirty = max(node.size, position + done), True

    @exclusive
    def write(self, data: bytes, /) -> int:  # type: ignore[override, unused-ignore]
        end = self._node.size
        position = end if "a" in self.mode else self._position
        self._put(end, None, position - end)
        self._put(position, data, len(data))
        self._position = position + len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        position = offset + (0, self._position, self._node.size)[whence]
        if position < 0:
            raise failure(errno.EINVAL)
        self._position = position
        return position

    def _shorten(self, size: int) -> None:
        volume, node = self._volume, self._node
        spare, last = node.first, 0
        if size:
            self._locate(size - 1, False)
            last, spare = node.cluster, volume._link(node.cluster)
        node.first, node.size, node.is_dirty, node.cluster = node.first if size else 0, size, True, 0
        volume._commit(node)
        if last:
            volume._link(last, CHAIN_END)
        volume._release(spare)

    @exclusive
    def truncate(self, size: int | None = None, /) -> int:
        size = self._position if size is None else size
        if size < 0:
            raise failure(errno.EINVAL)
        if size < self._node.size:
            self._shorten(size)
        self._put(self._node.size, None, size - self._node.size)
        return size

    @exclusive
    def flush(self) -> None:
        self._volume._commit(self._node)

    def close(self) -> None:
        if not self.closed:
            node = self._node
            node.users -= 1
            super().close()
            if not node.users and node.slots:
                self._volume._nodes.pop(node.slots[-1], None)

    def __del__(self) -> None:
        # If the volume is busy, its next sync does the rest.
        if not self._volume._is_busy:
            self.close()
        elif not self.closed:
            self._node.users -= 1
