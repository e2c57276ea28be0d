"""Waiting for the console, and for objects that answer MicroPython's `ioctl(3, events)` with those that are ready."""

from __future__ import annotations

from time import monotonic, sleep

from _select import called_from_micropython, wait_for_input  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

POLLIN, POLLPRI, POLLOUT, POLLERR, POLLHUP, POLLNVAL = 1, 2, 4, 8, 16, 32
error = OSError

_POLL_REQUEST = 3
# Nothing announces that an object has become ready, so it is asked this often.
_INTERVAL = 0.001


def _source(stream: Any) -> Any:
    """An object to ask, or the number of one of the console's streams."""
    if hasattr(stream, "ioctl"):
        return stream
    if not (isinstance(stream, int) or hasattr(stream, "fileno")):
        raise TypeError("argument must be an int, or have a fileno() method.")
    number = stream if isinstance(stream, int) else stream.fileno()
    if not 0 <= number <= 2:
        raise OSError(22, "only the console and objects with ioctl() can be polled")
    return number


def _ready(watched: dict[Any, tuple[Any, int]], seconds: float) -> list[tuple[Any, int]]:
    """Waits for any of the streams and events that are the values. Returns their keys, with what happened."""
    deadline = monotonic() + seconds
    while True:
        found, pause, reader = [], 3600.0, None
        for key, (stream, wanted) in list(watched.items()):
            source = _source(stream)
            if not isinstance(source, int):
                if (events := source.ioctl(_POLL_REQUEST, wanted) or 0) < 0:
                    events = POLLERR
                pause = _INTERVAL
            elif source:
                events = POLLOUT
            elif wanted & POLLIN:
                reader = stream
                events = POLLIN * wait_for_input(hasattr(reader, "buffer"), 0)
            else:
                continue
            if events := events & (wanted | POLLERR | POLLHUP | POLLNVAL):
                found.append((key, events))
        if found or (pause := min(pause, deadline - monotonic())) <= 0:
            return found
        if reader is None:
            sleep(pause)
        else:
            wait_for_input(False, int(pause * 1000) + 1)


class poll:
    def __init__(self) -> None:
        self._watched: dict[Any, tuple[Any, int]] = {}
        # CPython answers with file numbers, and MicroPython with the objects that were registered.
        self._gives_objects = called_from_micropython()

    def _key(self, stream: Any) -> Any:
        source = _source(stream)
        return source if isinstance(source, int) else id(source)

    def register(self, fd: Any, eventmask: int = POLLIN | POLLPRI | POLLOUT, /) -> None:
        self._watched[self._key(fd)] = fd, eventmask

    def modify(self, fd: Any, eventmask: int, /) -> None:
        if self._key(fd) not in self._watched:
            raise OSError(2, "No such file or directory")
        self.register(fd, eventmask)

    def unregister(self, fd: Any, /) -> None:
        if self._key(fd) in self._watched or not self._gives_objects:
            del self._watched[self._key(fd)]

    def poll(self, timeout: float | None = None, /) -> list[tuple[Any, int]]:
        watched = self._watched.copy()
        found = _ready(watched, float("inf") if timeout is None or timeout < 0 else timeout / 1000)
        return [(watched[key][0] if self._gives_objects else _source(watched[key][0]), events) for key, events in found]

    def ipoll(self, timeout: float = -1, flags: int = 0, /) -> Iterator[tuple[Any, int]]:
        found = self.poll(timeout)
        for stream, _ in found if flags & 1 else ():
            self.modify(stream, 0)
        return iter(found)


def select(
    rlist: Iterable[Any], wlist: Iterable[Any], xlist: Iterable[Any], timeout: float | None = None, /
) -> tuple[list[Any], ...]:
    if timeout is not None and timeout < 0:
        raise ValueError("timeout must be non-negative")
    watched = {
        (kind, index): (stream, (POLLIN, POLLOUT, POLLPRI)[kind])
        for kind, streams in enumerate((rlist, wlist, xlist))
        for index, stream in enumerate(streams)
    }
    results: tuple[list[Any], ...] = [], [], []
    for key, _ in _ready(watched, float("inf") if timeout is None else timeout):
        results[key[0]].append(watched[key][0])
    return results
