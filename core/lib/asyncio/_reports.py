"""Descriptions of futures, and reports of errors that have nowhere to be raised."""

from __future__ import annotations

import sys

from . import _FAILED, _RETURNED, EventLoop, Future, Handle, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def describe(future: Future) -> str:
    state = future._state
    text = ("pending", "finished", "finished", "cancelled")[state]
    if isinstance(future, Task):
        text = "cancelling" if future._cancels and not state else text
        text += f" name={future.get_name()!r} coro=<{_name(future._coro)}()"
        if code := getattr(future._coro, "cr_code", None):
            text += f"{' done,' if state else ''} defined at {code.co_filename}:{code.co_firstlineno}"
        text += ">"
    if state == _RETURNED:
        text += f" result={future._outcome!r}"
    elif state == _FAILED:
        text += f" exception={future._outcome.error!r}"
    return f"<{type(future).__name__} {text}>"


def _name(thing: object) -> str:
    return getattr(thing, "__qualname__", type(thing).__name__)


def bad_yield(task: Task, awaited: object) -> RuntimeError:
    if awaited is task:
        return RuntimeError(f"Task cannot await on itself: {task!r}")
    if isinstance(awaited, Future):
        return RuntimeError(f"Task {task!r} got Future {awaited!r} attached to a different loop")
    return RuntimeError(f"Task got bad yield: {awaited!r}")


def callback_failed(handle: Handle, callback: object, error: BaseException) -> None:
    message = f"Exception in callback {_name(callback)}()"
    handle._loop.call_exception_handler({"message": message, "exception": error, "handle": handle})


def never_retrieved(future: Future, error: BaseException) -> None:
    message = f"{type(future).__name__} exception was never retrieved"
    future._loop.call_exception_handler({"message": message, "exception": error, "future": future})


def hand_over(loop: EventLoop, context: dict[str, Any]) -> None:
    if loop._handler is not None:
        try:
            loop._handler(loop, context)
            return
        except Exception as error:
            context = {"message": "Unhandled error in exception handler", "exception": error, "context": context}
    loop.default_exception_handler(context)


def show(context: dict[str, Any]) -> None:
    print(context.get("message") or "Unhandled exception in event loop", file=sys.stderr)
    for key in sorted(context):
        if key not in ("message", "exception"):
            print(f"{key}: {context[key]!r}", file=sys.stderr)
    if (error := context.get("exception")) is not None:
        sys.print_exception(error, sys.stderr)  # type: ignore[attr-defined]
