"""Queues."""

from __future__ import annotations

from collections import deque
from heapq import heappop, heappush
from types import GenericAlias

from ._locks import Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class QueueEmpty(Exception):
    __module__ = "asyncio.queues"


class QueueFull(Exception):
    __module__ = "asyncio.queues"


class Queue:
    __class_getitem__: Any = classmethod(GenericAlias)
    _storage: Any = deque
    _add: Any = staticmethod(deque.append)
    _take: Any = staticmethod(deque.popleft)

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self._queue, self._unfinished = maxsize, self._storage(), 0
        self._getters, self._putters, self._joiners = Line(), Line(), Line()

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self._queue)

    async def put(self, item: object) -> None:
        while self.full():
            await self._putters.join(self._putters.wake)
        self.put_nowait(item)

    def put_nowait(self, item: object) -> None:
        if self.full():
            raise QueueFull
        self._add(self._queue, item)
        self._unfinished += 1
        self._getters.wake()

    async def get(self) -> Any:
        while not self._queue:
            await self._getters.join(self._getters.wake)
        return self.get_nowait()

    def get_nowait(self) -> Any:
        if not self._queue:
            raise QueueEmpty
        self._putters.wake()
        return self._take(self._queue)

    def task_done(self) -> None:
        if not self._unfinished:
            raise ValueError("task_done() called too many times")
        self._unfinished -= 1
        while not self._unfinished and self._joiners.wake():
            pass

    async def join(self) -> None:
        if self._unfinished:
            await self._joiners.join()


class LifoQueue(Queue):
    _take = staticmethod(deque.pop)


class PriorityQueue(Queue):
    _storage, _add, _take = list, staticmethod(heappush), staticmethod(heappop)
