"""MicroPython's ways to wait for the outside world: anything that `select` can poll."""

from __future__ import annotations

from select import _INTERVAL, _POLL_REQUEST, POLLERR, POLLHUP, POLLIN, POLLNVAL, POLLOUT, _ready  # type: ignore[attr-defined]

from _select import idle  # type: ignore[import-not-found]

from . import Future, get_running_loop, sleep_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

# These end any wait.
_TROUBLE = POLLERR | POLLHUP | POLLNVAL


class _Wait(Future):
    """Done once a stream is ready."""

    def __init__(self, stream: Any, events: int) -> None:
        super().__init__(loop=(loop := get_running_loop()))
        self.stream, self.events, self.ioctl = stream, events, getattr(stream, "ioctl", None)
        # What cannot be polled is this task's error, and not the loop's.
        if self.is_ready():
            self._finish()
        else:
            loop._watcher = loop._watcher or _Watcher()
            loop._watcher.append(self)

    def __await__(self) -> Generator[Any]:
        """Other tasks get a turn even if the stream is always ready."""
        yield self
        self.result()

    def is_ready(self) -> Any:
        if self.ioctl is None:
            return _ready({None: (self.stream, self.events)}, 0)
        return (self.ioctl(_POLL_REQUEST, self.events) or 0) & (self.events | _TROUBLE)


class _Watcher(list):  # type: ignore[type-arg]
    """The waits that are not known to be over."""

    def wait(self, seconds: float) -> None:
        reads_console = is_over = False
        for waiting in self:
            try:
                if not waiting._state and waiting.is_ready():
                    waiting._finish()
            except Exception as error:
                waiting.set_exception(error)
            if waiting._state:
                is_over = True
            elif waiting.ioctl is None:
                reads_console = True
            elif seconds > _INTERVAL and type(waiting.ioctl) is not type(len):
                seconds = _INTERVAL
        if is_over:
            self[:] = [waiting for waiting in self if not waiting._state]
        elif seconds > 0:
            idle(seconds, reads_console)


class Stream:
    """A stream's `read` and `write` may return `None`, to say that nothing could be done yet."""

    def __init__(self, s: Any, e: Any = None) -> None:
        self.s, self.e, self.out_buf = s, e or {}, b""
        # The console would wait for all that it is asked for.
        self._is_console = not hasattr(s, "ioctl")

    def get_extra_info(self, v: object) -> Any:
        return self.e[v]

    async def _when_readable(self, method: Any, *arguments: object) -> Any:
        while True:
            await _Wait(self.s, POLLIN)
            if (result := method(*arguments)) is not None:
                return result

    async def read(self, n: int = -1) -> Any:
        if n < 0:
            return await self._collect(n, False)
        return await self._when_readable(self.s.read, min(n, 1) if self._is_console else n)

    async def readinto(self, buf: Any) -> Any:
        await _Wait(self.s, POLLIN)
        return self.s.readinto(buf, 1) if self._is_console else self.s.readinto(buf)

    async def readexactly(self, n: int) -> Any:
        if len(data := await self._collect(n, False)) < n:
            raise EOFError
        return data

    async def readline(self) -> Any:
        return await self._collect(-1, True)

    async def _collect(self, left: int, one_line: bool) -> Any:
        pieces = []
        while left:
            if one_line and not self._is_console and hasattr(self.s, "readline"):
                piece = await self._when_readable(self.s.readline)
            else:
                piece = await self.read(1 if one_line else left if left > 0 else 256)
            pieces.append(piece)
            left -= len(piece)
            if not piece or one_line and piece[-1] in (10, "\n"):
                break
        return pieces[0][:0].join(pieces) if pieces else b""

    def _send(self) -> None:
        target = getattr(self.s, "buffer", self.s) if self._is_console else self.s
        self.out_buf = self.out_buf[target.write(self.out_buf) or 0 :]

    def write(self, buf: Any) -> None:
        was_empty = not self.out_buf
        self.out_buf += buf.encode() if isinstance(buf, str) else buf
        if was_empty:
            self._send()

    async def drain(self) -> None:
        await sleep_ms(0)
        while self.out_buf:
            await _Wait(self.s, POLLOUT)
            self._send()

    async def awrite(self, buf: Any, off: int = 0, sz: int = -1) -> None:
        self.write(buf[off:] if sz < 0 else buf[off : off + sz])
        await self.drain()

    def close(self) -> None:
        """As in MicroPython, it is `wait_closed` that closes the stream."""

    async def wait_closed(self) -> None:
        self.s.close()

    awritestr, aclose = awrite, wait_closed


StreamReader = StreamWriter = Stream
