"""Waiting for several things at once."""

from __future__ import annotations

from . import _FAILED, CancelledError, Future, Task, _submodule, current_task, ensure_future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"


def _outcome_of(future: Future) -> Any:
    if future.cancelled():
        return CancelledError(*future._outcome.args or [""])
    return future.exception() if future._state == _FAILED else future._outcome


class _GatheringFuture(Future):
    def __init__(self, awaitables: tuple[Any, ...], keeps_errors: bool) -> None:
        distinct = {awaitable: ensure_future(awaitable) for awaitable in dict.fromkeys(awaitables)}
        self._children = [distinct[awaitable] for awaitable in awaitables]
        super().__init__(loop=self._children[0]._loop if distinct else None)
        self._left, self._keeps_errors = len(distinct), keeps_errors
        self._cancellation: tuple[object, ...] | None = None
        for child in distinct.values():
            child.add_done_callback(self._child_done)
        if not distinct:
            self.set_result([])

    def cancel(self, msg: object = None) -> bool:
        if self.done() or not any([child.cancel(msg) for child in self._children]):
            return False
        self._cancellation = () if msg is None else (msg,)
        return True

    def _child_done(self, child: Future) -> None:
        self._left -= 1
        error = child._outcome if child.cancelled() else child.exception()
        if self.done():
            return
        if error is not None and not self._keeps_errors:
            self._fail(error)
        elif not self._left:
            if self._cancellation is None:
                self.set_result([_outcome_of(each) for each in self._children])
            else:
                self._fail(CancelledError(*self._cancellation))


def gather(*awaitables: Any, return_exceptions: bool = False) -> Future:
    return _GatheringFuture(awaitables, return_exceptions)


def shield(arg: Any) -> Future:
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = Future(loop=inner._loop)

    def pass_on(_: Future) -> None:
        if inner._state != _FAILED:
            outer._finish(inner._state, inner._outcome)
        elif not outer.done():
            outer._fail(inner.exception())

    inner.add_done_callback(pass_on)
    outer.add_done_callback(lambda _: inner.remove_done_callback(pass_on))
    return outer


async def wait(
    fs: Iterable[Any], *, timeout: float | None = None, return_when: str = ALL_COMPLETED
) -> tuple[set[Future], set[Future]]:
    if isinstance(fs, Future) or hasattr(fs, "cr_code"):
        raise TypeError(f"expect a list of futures, not {type(fs).__name__}")
    if not (futures := set(fs)):
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if not all([isinstance(future, Future) for future in futures]):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    enough, left = Future(), len(futures)

    def count(future: Future) -> None:
        nonlocal left
        left -= 1
        if not left or return_when == FIRST_COMPLETED or (return_when == FIRST_EXCEPTION and future._state == _FAILED):
            enough._finish()

    timer = None if timeout is None else enough._loop.call_later(timeout, enough._finish)
    for future in futures:
        future.add_done_callback(count)
    try:
        await enough
    finally:
        if timer:
            timer.cancel()
        for future in futures:
            future.remove_done_callback(count)
    done = {future for future in futures if future.done()}
    return done, futures - done


def as_completed(fs: Iterable[Any], *, timeout: float | None = None) -> Iterator[Any]:
    finished = _submodule("_queues").Queue()
    futures = [ensure_future(awaitable) for awaitable in dict.fromkeys(fs)]
    for future in futures:
        future.add_done_callback(finished.put_nowait)
    deadline = None if timeout is None or not futures else futures[0]._loop.time() + timeout

    async def next_result() -> Any:
        async with _submodule("_timeouts").Timeout(deadline):
            future = await finished.get()
        return future.result()

    return (next_result() for _ in futures)


class TaskGroup:
    def __init__(self) -> None:
        self._parent: Any = None
        self._tasks: dict[Task, None] = {}
        self._errors: list[BaseException] = []
        self._emptied: Future | None = None
        self._is_exiting = self._is_aborting = self._cancelled_parent = False

    def __repr__(self) -> str:
        tasks = f" tasks={len(self._tasks)}" if self._tasks else ""
        errors = f" errors={len(self._errors)}" if self._errors else ""
        return f"<TaskGroup{tasks}{errors}{' cancelling' if self._is_aborting else ' entered' if self._parent else ''}>"

    async def __aenter__(self) -> Self:
        if self._parent:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._parent = current_task()
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._is_exiting = True
        parent, errors = self._parent, self._errors
        # A cancellation from outside goes on its way afterwards, unless there are errors to raise instead.
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._abort()
        while self._tasks:
            self._emptied = Future()
            try:
                await self._emptied
            except CancelledError as late:
                if not self._is_aborting:
                    cancellation = late
                    self._abort()
        self._errors = []
        for fatal in (error, *errors):
            if isinstance(fatal, (SystemExit, KeyboardInterrupt)):
                raise fatal
        if self._cancelled_parent and not parent.uncancel():
            cancellation = None
        if cancellation is not None and not errors:
            raise cancellation
        if error is not None and not isinstance(error, CancelledError):
            errors.append(error)
        if errors:
            if parent.cancelling():
                parent._interrupt(None)
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None

    def create_task(self, coro: Any, *, name: object = None) -> Task:
        if not self._parent:
            refusal = "has not been entered"
        elif self._is_exiting and not self._tasks:
            refusal = "is finished"
        elif self._is_aborting:
            refusal = "is shutting down"
        else:
            task = Task(coro, loop=self._parent._loop, name=name)
            self._tasks[task] = None
            task.add_done_callback(self._task_done)
            return task
        coro.close()
        raise RuntimeError(f"TaskGroup {self!r} {refusal}")

    def _abort(self) -> None:
        if not self._is_aborting:
            self._is_aborting = True
            for task in self._tasks:
                task.cancel()

    def _task_done(self, task: Task) -> None:
        del self._tasks[task]
        if self._emptied and not self._tasks:
            self._emptied._finish()
        if task._state == _FAILED:
            self._errors.append(task.exception())
            if not self._is_aborting:
                self._abort()
                self._cancelled_parent = self._parent.cancel()
