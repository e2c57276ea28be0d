"""The event loop, futures and tasks. Everything else is in submodules, which are loaded when first used.

The loop's queue holds things with a `_run` method: handles, which are callbacks with their arguments, and
tasks. A future keeps a list of the same things, and moves them to the queue when it is done. So a task
waits and wakes without a callback being made for it, and things still happen in CPython's order.
"""

from __future__ import annotations

import gc
from collections import deque
from heapq import heapify, heappop, heappush
from time import monotonic
from types import CoroutineType, GenericAlias, coroutine

from _select import called_from_micropython, idle  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

_SUBMODULES = {
    "_runner": "run",
    "_groups": "gather shield wait as_completed TaskGroup ALL_COMPLETED FIRST_COMPLETED FIRST_EXCEPTION",
    "_timeouts": "timeout timeout_at Timeout wait_for wait_for_ms",
    "_locks": "Event Lock Semaphore BoundedSemaphore Condition ThreadSafeFlag",
    "_queues": "Queue LifoQueue PriorityQueue QueueEmpty QueueFull",
    "_streams": "Stream StreamReader StreamWriter",
}

# The states of a future. Its `_outcome` is then nothing, the result, a `_Failure`, or what to raise.
_PENDING, _RETURNED, _FAILED, _CANCELLED = 0, 1, 2, 3

_COROUTINE_FLAG = 0x80
_LONGEST_SLEEP = 3600.0

_running: Any = None
_default: Any = None
_tasks_made = 0

TimeoutError = TimeoutError
# That of the MicroPython library which this one stands in for.
__version__ = 3, 0, 0


def __getattr__(name: str) -> Any:
    if name == "__all__":
        names = [name for name, value in globals().items() if getattr(value, "__module__", "").startswith("asyncio")]
        return [name for name in names if name[0] != "_"] + " ".join(_SUBMODULES.values()).split() + ["TimeoutError"]
    if name == "core":
        return _submodule(name)
    for module, members in _SUBMODULES.items():
        if name in members.split():
            return globals().setdefault(name, getattr(_submodule(module), name))
    raise AttributeError(f"module 'asyncio' has no attribute '{name}'")


def _submodule(name: str) -> Any:
    return __import__(name, globals(), level=1)


class CancelledError(BaseException):
    __module__ = "asyncio.exceptions"


class InvalidStateError(Exception):
    __module__ = "asyncio.exceptions"


def _cancellation(message: object) -> CancelledError:
    return CancelledError() if message is None else CancelledError(message)


class Handle:
    def __init__(self, callback: Any, args: tuple[Any, ...], loop: EventLoop) -> None:
        self._callback, self._args, self._loop = callback, args, loop

    def cancel(self) -> None:
        self._callback, self._args = None, ()

    def cancelled(self) -> bool:
        return self._callback is None

    def _run(self) -> None:
        if (callback := self._callback) is not None:
            try:
                callback(*self._args)
            except (SystemExit, KeyboardInterrupt, MemoryError):
                # Without memory the callback may have failed to wake a task, which would wait for ever.
                raise
            except BaseException as error:
                _submodule("_reports").callback_failed(self, callback, error)


class TimerHandle(Handle):
    _when: float

    def when(self) -> float:
        return self._when


class _Failure:
    """A future's exception, which reports itself if nobody asks for it. Futures are cheaper without a `__del__`."""

    def __init__(self, future: Future, error: BaseException) -> None:
        self.unseen: Future | None = future
        self.error, self.traceback = error, error.__traceback__

    def _run(self) -> None:
        future, self.unseen = self.unseen, None
        if future is not None:
            _submodule("_reports").never_retrieved(future, self.error)

    __del__ = _run


class Future:
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, *, loop: Any = None) -> None:
        self._loop: EventLoop = loop or get_event_loop()
        self._state = _PENDING
        self._outcome: Any = None
        self._waiting: list[Any] = []

    def __repr__(self) -> Any:
        return _submodule("_reports").describe(self)

    def __await__(self) -> Generator[Any, None, Any]:
        if not self._state:
            yield self
        return self.result()

    __iter__ = __await__

    def get_loop(self) -> EventLoop:
        return self._loop

    def done(self) -> bool:
        return self._state != _PENDING

    def cancelled(self) -> bool:
        return self._state == _CANCELLED

    def result(self) -> Any:
        if self._state == _RETURNED:
            return self._outcome
        if not self._state:
            raise InvalidStateError("Result is not set.")
        raise self.exception().with_traceback(self._outcome.traceback)

    def exception(self) -> Any:
        if self._state == _FAILED:
            self._outcome.unseen = None
            return self._outcome.error
        if self._state == _CANCELLED:
            raise self._outcome
        if not self._state:
            raise InvalidStateError("Exception is not set.")

    def add_done_callback(self, fn: Callable[[Any], object], /) -> None:
        (self._loop._ready if self._state else self._waiting).append(Handle(fn, (self,), self._loop))

    def remove_done_callback(self, fn: Callable[[Any], object], /) -> int:
        count = len(self._waiting)
        self._waiting = [entry for entry in self._waiting if type(entry) is not Handle or entry._callback != fn]
        return count - len(self._waiting)

    def set_result(self, result: object, /) -> None:
        if not self._finish(_RETURNED, result):
            raise InvalidStateError("invalid state")

    def set_exception(self, exception: Any, /) -> None:
        if self._state:
            raise InvalidStateError("invalid state")
        error = exception() if isinstance(exception, type) else exception
        if not isinstance(error, BaseException):
            raise TypeError("invalid exception object")
        if type(error) is StopIteration:
            cause = error
            error = RuntimeError("StopIteration interacts badly with generators and cannot be raised into a Future")
            error.__cause__ = cause
        self._fail(error)

    def cancel(self, msg: object = None) -> bool:
        if self._state == _FAILED:
            self._outcome.unseen = None
        return self._finish(_CANCELLED, _cancellation(msg))

    def _fail(self, error: BaseException) -> None:
        failure = _Failure(self, error)
        if not self._waiting:
            if self._loop._is_micropython:
                # There a failure is reported if nobody asks for it within one turn.
                self._loop._ready.append(failure)
            else:
                self._loop._has_unseen_failure = True
        self._finish(_FAILED, failure)

    def _finish(self, state: int = _RETURNED, outcome: object = None) -> bool:
        if self._state:
            return False
        self._loop._ready.extend(self._waiting)
        self._state, self._outcome = state, outcome
        self._waiting.clear()
        return True


class Task(Future):
    def __init__(self, coro: Any, *, loop: Any = None, name: object = None) -> None:
        global _tasks_made
        if type(coro) is not CoroutineType and not hasattr(coro, "send"):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        Future.__init__(self, loop=loop)
        self._loop._check_open()
        _tasks_made += name is None
        self._coro = coro
        self._name = _tasks_made if name is None else str(name)
        self._awaited: Future | None = None
        self._to_throw: BaseException | None = None
        self._cancels = 0
        self._loop._tasks[self] = None
        self._loop._ready.append(self)

    def get_coro(self) -> Any:
        return self._coro

    coro = property(get_coro)

    def get_name(self) -> str:
        return self._name if isinstance(self._name, str) else f"Task-{self._name}"

    def set_name(self, value: object, /) -> None:
        self._name = str(value)

    def set_result(self, result: object, /) -> None:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: Any, /) -> None:
        raise RuntimeError("Task does not support set_exception operation")

    def cancel(self, msg: object = None) -> bool:
        if self._state:
            return Future.cancel(self)
        self._cancels += 1
        self._interrupt(msg)
        return True

    def cancelling(self) -> int:
        return self._cancels

    def uncancel(self) -> int:
        if self._cancels:
            self._cancels -= 1
            if not self._cancels:
                self._to_throw = None
        return self._cancels

    def _interrupt(self, message: object) -> None:
        if self._awaited is None or not self._awaited.cancel(message):
            self._to_throw = _cancellation(message)

    def _run(self) -> None:
        loop = self._loop
        loop._task = self
        self._awaited = None
        try:
            if self._to_throw is None:
                awaited = self._coro.send(None)
            else:
                thrown, self._to_throw = self._to_throw, None
                awaited = self._coro.throw(thrown)
        except BaseException as error:
            self._end(error)
        else:
            if awaited is None:
                loop._ready.append(self)
            elif isinstance(awaited, Future) and awaited._loop is loop and awaited is not self:
                self._awaited = awaited
                (loop._ready if awaited._state else awaited._waiting).append(self)
                if self._to_throw is not None and awaited.cancel(*self._to_throw.args):
                    self._to_throw = None
            else:
                self._to_throw = _submodule("_reports").bad_yield(self, awaited)
                loop._ready.append(self)
        loop._task = None

    def _end(self, error: BaseException) -> None:
        if isinstance(error, StopIteration):
            if self._to_throw is None:
                self._finish(_RETURNED, error.value)
            else:
                self._finish(_CANCELLED, self._to_throw)
        elif isinstance(error, CancelledError):
            self._finish(_CANCELLED, error)
        else:
            # The frame of `_run` is of no interest.
            self._fail(error.with_traceback(error.__traceback__ and error.__traceback__.tb_next))
        # Last, so that `run` can still cancel a task whose ending was interrupted.
        del self._loop._tasks[self]
        if isinstance(error, (SystemExit, KeyboardInterrupt)):
            raise self.exception()


class EventLoop:
    def __init__(self) -> None:
        self._ready: deque[Any] = deque()
        self._timers: list[tuple[float, int, TimerHandle]] = []
        self._timers_made = 0
        self._purge_at = 16
        # The unfinished tasks, oldest first.
        self._tasks: dict[Task, None] = {}
        self._task: Task | None = None
        # Something true while a task waits for a stream. Its `wait` then takes the place of sleeping.
        self._watcher: Any = None
        self._handler: Any = None
        self._is_stopping = self._is_closed = self._has_unseen_failure = False
        # Whether a module written for MicroPython has used it. That has one loop, which lasts.
        self._is_micropython = False

    def time(self) -> float:
        return monotonic()

    def is_running(self) -> bool:
        return _running is self

    def is_closed(self) -> bool:
        return self._is_closed

    def create_future(self) -> Future:
        return Future(loop=self)

    def create_task(self, coro: Any, *, name: object = None) -> Task:
        return Task(coro, loop=self, name=name)

    def call_soon(self, callback: Callable[..., object], *args: Any) -> Handle:
        self._check_open()
        self._ready.append(handle := Handle(callback, args, self))
        return handle

    def call_later(self, delay: float, callback: Callable[..., object], *args: Any) -> TimerHandle:
        return self.call_at(monotonic() + delay, callback, *args)

    def call_at(self, when: float, callback: Callable[..., object], *args: Any) -> TimerHandle:
        self._check_open()
        timers = self._timers
        if len(timers) > self._purge_at:
            # Timeouts that were not needed would otherwise stay until they are due.
            timers[:] = [timer for timer in timers if not timer[2].cancelled()]
            heapify(timers)
            self._purge_at = 2 * len(timers) + 16
        handle = TimerHandle(callback, args, self)
        handle._when = when
        self._timers_made += 1
        heappush(timers, (when + 0.0, self._timers_made, handle))
        return handle

    def get_exception_handler(self) -> Any:
        return self._handler

    def set_exception_handler(self, handler: Any) -> None:
        self._handler = handler

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        _submodule("_reports").show(context)

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        _submodule("_reports").hand_over(self, context)

    def stop(self) -> None:
        self._is_stopping = True

    def close(self) -> None:
        if _running is self:
            raise RuntimeError("Cannot close a running event loop")
        if self._is_micropython:
            return
        self._is_closed = True
        self._ready.clear()
        self._timers.clear()

    def run_until_complete(self, future: Any) -> Any:
        self._check_idle()
        future = ensure_future(future, loop=self)
        future.add_done_callback(stop := lambda _: None if future is None else self.stop())
        try:
            self.run_forever()
        finally:
            # The callback may be in the queue already, and must not stop a later run.
            awaited, future = future, None
            awaited.remove_done_callback(stop)
        if not awaited.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return awaited.result()

    def run_forever(self) -> None:
        global _running
        self._check_idle()
        ready, timers = self._ready, self._timers
        try:
            _running = self
            while True:
                if timers or not ready or self._watcher:
                    self._wait()
                count = len(ready)
                while count:
                    count -= 1
                    ready.popleft()._run()
                if self._is_stopping:
                    return
        finally:
            _running = self._task = None
            self._is_stopping = False

    def _wait(self) -> None:
        """Waits until there is something to do, and queues the timers that are due."""
        ready, timers = self._ready, self._timers
        delay = 0.0
        if not ready:
            self._report_failures()
            if not (ready or self._is_stopping):
                delay = min(timers[0][0] - monotonic(), _LONGEST_SLEEP) if timers else _LONGEST_SLEEP
        if self._watcher:
            self._watcher.wait(delay)
        elif delay > 0.0:
            idle(delay)
        if timers:
            now = monotonic()
            while timers and timers[0][0] <= now:
                ready.append(heappop(timers)[2])

    def _report_failures(self) -> None:
        """Only a collection shows that nobody can ask for an exception, and an idle program might never need one."""
        if self._has_unseen_failure:
            self._has_unseen_failure = False
            gc.collect()

    def _check_open(self) -> None:
        if self._is_closed:
            raise RuntimeError("Event loop is closed")

    def _check_idle(self) -> None:
        self._check_open()
        if _running is self:
            raise RuntimeError("This event loop is already running")
        if _running:
            raise RuntimeError("Cannot run the event loop while another loop is running")


AbstractEventLoop = Loop = EventLoop


def new_event_loop() -> EventLoop:
    loop = EventLoop()
    if called_from_micropython():
        loop._is_micropython = True
        set_event_loop(loop)
    return loop


def set_event_loop(loop: EventLoop | None) -> None:
    global _default
    _default = loop


def get_event_loop(runq_len: int = 0, waitq_len: int = 0) -> Any:
    if not (_running or _default):
        set_event_loop(EventLoop())
    loop = _running or _default
    if called_from_micropython():
        loop._is_micropython = True
    return loop


def get_running_loop() -> Any:
    if _running is None:
        raise RuntimeError("no running event loop")
    return _running


def create_task(coro: Any, *, name: object = None) -> Task:
    if _running is None and called_from_micropython(100):
        # There tasks may be made first, also by libraries that it calls, and start with the next `run`.
        get_event_loop()._is_micropython = True
        return Task(coro, name=name)
    return Task(coro, loop=get_running_loop(), name=name)


def current_task(loop: EventLoop | None = None) -> Any:
    return (loop or get_running_loop())._task


def all_tasks(loop: EventLoop | None = None) -> set[Task]:
    return set((loop or get_running_loop())._tasks)


def isfuture(obj: object) -> bool:
    return isinstance(obj, Future)


def iscoroutine(obj: object) -> bool:
    return hasattr(type(obj), "send") and hasattr(obj, "__await__")


def iscoroutinefunction(func: Any) -> bool:
    return hasattr(func, "__code__") and func.__code__.co_flags & _COROUTINE_FLAG != 0


async def _await(awaitable: Any) -> Any:
    return await awaitable


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Future:
    if isinstance(coro_or_future, Future):
        if loop and loop is not coro_or_future._loop:
            raise ValueError("The future belongs to a different loop than the one specified as the loop argument")
        return coro_or_future
    if hasattr(coro_or_future, "send"):
        return Task(coro_or_future, loop=loop)
    if hasattr(coro_or_future, "__await__"):
        return Task(_await(coro_or_future), loop=loop)
    raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")


@coroutine
def sleep_ms(t: float) -> Generator[Any]:
    if t <= 0:
        yield
        return
    if t != t:
        raise ValueError("Invalid delay: NaN (not a number)")
    alarm = Future(loop=get_running_loop())
    timer = _running.call_at(monotonic() + t / 1000, alarm._finish)
    try:
        yield alarm
        alarm.result()
    finally:
        timer.cancel()


async def sleep(delay: float, result: Any = None) -> Any:
    await sleep_ms(delay * 1000)
    return result
