"""Functions to call when the program ends, the latest first."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_calls: "list[tuple[Callable[..., object], tuple[Any, ...], dict[str, Any]]]" = []


def register(function: "Callable[..., object]", /, *args: object, **kwargs: object) -> "Callable[..., object]":
    if not callable(function):
        raise TypeError("the first argument must be callable")
    _calls.append((function, args, kwargs))
    return function


def unregister(function: object, /) -> None:
    _calls[:] = [call for call in _calls if call[0] != function]


def _run_exitfuncs() -> None:
    while _calls:
        function, args, kwargs = _calls.pop()
        try:
            function(*args, **kwargs)
        except BaseException as error:
            print(f"Exception ignored in atexit callback {function!r}:", file=sys.stderr)
            sys.excepthook(type(error), error, error.__traceback__)
