"""`micropython.RingIO`"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POLL, _CLOSE = 3, 4
_READABLE, _WRITABLE = 1, 4


class RingIO:
    """A queue of bytes. Writing moves only `_end` and reading only `_start`, so a handler may do one of the two."""

    __module__ = "micropython"

    def __init__(self, size: Any, /) -> None:
        self._ring = memoryview(bytearray(size + 1) if isinstance(size, int) else size).cast("B")
        if len(self._ring) < 2:
            raise ValueError("the ring has no room")
        self._start = self._end = 0

    def any(self) -> int:
        return (self._end - self._start) % len(self._ring)

    def _peek(self, limit: int) -> bytes:
        count = self.any() if limit < 0 else min(limit, self.any())
        first = bytes(self._ring[self._start : self._start + count])
        return first + self._ring[: count - len(first)]

    def read(self, nbytes: int | None = -1, /) -> bytes:
        data = self._peek(-1 if nbytes is None else nbytes)
        self._start = (self._start + len(data)) % len(self._ring)
        return data

    def readline(self, nbytes: int = -1, /) -> bytes:
        data = self._peek(nbytes)
        return self.read(data.find(b"\n") + 1 or len(data))

    def readinto(self, buf: Any, nbytes: int | None = None, /) -> int:
        view = memoryview(buf).cast("B")[:nbytes]
        data = self._peek(len(view))
        view[: len(data)] = data
        return len(self.read(len(data)))

    def write(self, buf: Any, nbytes: int | None = None, /) -> int:
        ring, end = self._ring, self._end
        offered = memoryview(buf.encode() if isinstance(buf, str) else buf).cast("B")[:nbytes]
        data = offered[: len(ring) - 1 - self.any()]
        count = min(len(data), len(ring) - end)
        ring[end : end + count] = data[:count]
        ring[: len(data) - count] = data[count:]
        self._end = (end + len(data)) % len(ring)
        return len(data)

    def ioctl(self, request: int, events: int, /) -> int:
        if request != _POLL:
            return 0 if request == _CLOSE else -22
        return events & (_READABLE * (self.any() > 0) | _WRITABLE * (self.any() < len(self._ring) - 1))

    def close(self) -> None:
        pass
