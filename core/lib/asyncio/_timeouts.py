"""Time limits."""

from __future__ import annotations

from time import monotonic

from . import CancelledError, Handle, _submodule, current_task, ensure_future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class Timeout:
    def __init__(self, when: float | None) -> None:
        self._when, self._state = when, "created"
        self._alarm: Handle | None = None

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._state in ("expiring", "expired")

    def reschedule(self, when: float | None) -> None:
        if self._state == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._state != "active":
            raise RuntimeError(f"Cannot change state of {self._state} Timeout")
        self._when = when
        if self._alarm:
            self._alarm.cancel()
        if when is not None:
            loop = self._task._loop
            self._alarm = loop.call_soon(self._expire) if when <= monotonic() else loop.call_at(when, self._expire)

    def _expire(self) -> None:
        self._state = "expiring"
        self._task.cancel()

    async def __aenter__(self) -> Self:
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task: Any = current_task()
        self._state, self._earlier_cancels = "active", self._task.cancelling()
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._state = "expired" if self.expired() else "finished"
        # If someone else has cancelled the task as well, it stays cancelled.
        if self.expired() and self._task.uncancel() <= self._earlier_cancels and isinstance(error, CancelledError):
            raise TimeoutError from error


def timeout(delay: float | None) -> Timeout:
    return Timeout(None if delay is None else monotonic() + delay)


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


async def wait_for(fut: Any, timeout: float | None) -> Any:
    if timeout is None or timeout > 0:
        async with Timeout(timeout and monotonic() + timeout):
            return await fut
    # With no time at all, a coroutine does not even start.
    future = ensure_future(fut)
    if not future.done():
        future.cancel()
        await _submodule("_groups").wait([future])
        if future.cancelled():
            raise TimeoutError from future._outcome
    return future.result()


def wait_for_ms(awaitable: Any, timeout: float | None) -> Any:
    return wait_for(awaitable, timeout and timeout / 1000)
