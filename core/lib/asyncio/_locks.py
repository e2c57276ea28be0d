"""Events, locks, semaphores and conditions. Each serves its waiters in the order that they came."""

from __future__ import annotations

from collections import deque
from types import coroutine

from . import CancelledError, Future, get_running_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

_POLL_REQUEST = 3


class Line(deque):  # type: ignore[type-arg]
    """Tasks that wait their turn."""

    @coroutine
    def join(self, pass_on: Callable[[], object] | None = None) -> Generator[Any]:
        """If the task is cancelled just as its turn comes, `pass_on` gives the turn to another."""
        self.append(turn := Future(loop=get_running_loop()))
        try:
            yield turn
            turn.result()
        except BaseException:
            if turn in self:
                self.remove(turn)
            elif pass_on and not turn.cancelled():
                pass_on()
            raise

    def wake(self) -> bool:
        while self:
            if self.popleft()._finish():
                return True
        return False


class Event:
    def __init__(self) -> None:
        self._is_set, self._line = False, Line()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        while self._line:
            self._line.wake()

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self._line.join()
        return True


class _Held:
    acquire: Any
    release: Any

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: object) -> None:
        self.release()


class Semaphore(_Held):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = self._initial = value
        self._line = Line()

    def locked(self) -> bool:
        return not self._value

    async def acquire(self) -> bool:
        if self._value:
            self._value -= 1
        else:
            await self._line.join(self._hand_on)
        return True

    def _hand_on(self) -> None:
        # A waiter gets it directly, so that no newcomer can take it first.
        if not self._line.wake():
            self._value += 1

    release = _hand_on


class BoundedSemaphore(Semaphore):
    def release(self) -> None:
        if self._value >= self._initial:
            raise ValueError("BoundedSemaphore released too many times")
        self._hand_on()


class ThreadSafeFlag:
    """A handler runs between two steps of other code, so it can wake a task as any function does."""

    def __init__(self) -> None:
        self.state = 0
        self._waiting: list[Future] = []

    def ioctl(self, request: int, events: int) -> int:
        return self.state * events if request == _POLL_REQUEST else -1

    def set(self) -> None:
        self.state = 1
        while self._waiting:
            self._waiting.pop()._finish()

    def clear(self) -> None:
        self.state = 0

    async def wait(self) -> None:
        while not self.state:
            # Waits that were cancelled would pile up. `set` may come at any call here, so it is asked about last.
            self._waiting = [turn for turn in self._waiting if not turn._state]
            self._waiting.append(turn := Future())
            if not self.state:
                await turn
        self.state = 0


class Lock(_Held):
    def __init__(self) -> None:
        # It is taken from the moment that it is handed to a waiter, and locked once that has run.
        self._is_taken = self._is_locked = False
        self._line = Line()

    def locked(self) -> bool:
        return self._is_locked

    async def acquire(self) -> bool:
        if self._is_taken:
            await self._line.join(self._hand_on)
        self._is_taken = self._is_locked = True
        return True

    def _hand_on(self) -> None:
        self._is_taken = self._line.wake()

    def release(self) -> None:
        if not self._is_locked:
            raise RuntimeError("Lock is not acquired.")
        self._is_locked = False
        self._hand_on()


class Condition(_Held):
    def __init__(self, lock: Lock | None = None) -> None:
        lock = lock or Lock()
        self.locked, self.acquire, self.release, self._line = lock.locked, lock.acquire, lock.release, Line()

    async def wait(self) -> bool:
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        try:
            await self._line.join(self._line.wake)
        finally:
            await self._take_back()
        return True

    async def _take_back(self) -> None:
        """The caller is going to release the lock, so it must get it even if it is cancelled."""
        try:
            await self.acquire()
        except CancelledError:
            await self._take_back()
            self._line.wake()
            raise

    async def wait_for(self, predicate: Callable[[], Any]) -> Any:
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and self._line.wake():
            n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._line))
