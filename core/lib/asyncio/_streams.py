"""MicroPython's ways to wait for the outside world: anything that `select` can poll."""

from __future__ import annotations

from select import POLLIN, POLLOUT, _ready  # type: ignore[attr-defined]

from . import Future, get_running_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Watcher(dict):  # type: ignore[type-arg]
    """The stream and events that each future waits for."""

    def wait(self, seconds: float) -> None:
        for future, _ in _ready(self, seconds):
            future._finish()


async def _until(stream: object, events: int) -> None:
    loop = get_running_loop()
    watcher = loop._watcher = loop._watcher or _Watcher()
    # What cannot be polled is this task's error, and not the loop's.
    _ready({None: (stream, events)}, 0)
    watcher[ready := Future()] = stream, events
    try:
        await ready
    finally:
        del watcher[ready]


class ThreadSafeFlag:
    """`set` only stores a value, which the loop polls, so it is safe at any moment."""

    def __init__(self) -> None:
        self._is_set = False

    def ioctl(self, request: int, events: int) -> int:
        return events & POLLIN if self._is_set else 0

    def set(self) -> None:
        self._is_set = True

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> None:
        while not self._is_set:
            await _until(self, POLLIN)
        self._is_set = False


class Stream:
    """A stream's `read` and `write` may return `None`, to say that nothing could be done yet."""

    def __init__(self, s: Any, e: object = None) -> None:
        self.s, self._unsent = s, b""

    async def _when_readable(self, method: Any, argument: object) -> Any:
        while True:
            await _until(self.s, POLLIN)
            if (result := method(argument)) is not None:
                return result

    async def read(self, n: int = -1) -> Any:
        if n < 0:
            return await self._collect(n, ())
        # The console would wait for all `n`.
        return await self._when_readable(self.s.read, n if hasattr(self.s, "ioctl") else min(n, 1))

    async def readinto(self, buf: Any) -> Any:
        return await self._when_readable(self.s.readinto, buf)

    async def readexactly(self, n: int) -> Any:
        if len(data := await self._collect(n, ())) < n:
            raise EOFError
        return data

    async def readline(self) -> Any:
        return await self._collect(-1, (b"\n", "\n"))

    async def _collect(self, left: int, ends: tuple[object, ...]) -> Any:
        pieces = []
        while left:
            pieces.append(piece := await self.read(1 if ends else left if left > 0 else 256))
            left -= len(piece)
            if not piece or piece in ends:
                break
        return pieces[0][:0].join(pieces) if pieces else b""

    def write(self, buf: Any) -> None:
        self._unsent += buf.encode() if isinstance(buf, str) else buf

    async def drain(self) -> None:
        while self._unsent:
            await _until(self.s, POLLOUT)
            count = getattr(self.s, "buffer", self.s).write(self._unsent)
            self._unsent = self._unsent[count or 0 :]

    async def awrite(self, buf: Any) -> None:
        self.write(buf)
        await self.drain()

    def close(self) -> None:
        self.s.close()

    async def wait_closed(self) -> None:
        self.close()


StreamReader = StreamWriter = Stream
