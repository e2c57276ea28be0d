"""Helpers for the `with` statement."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from functools import wraps
from types import GenericAlias, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn, Self

    Failure = BaseException | None


def _defines(candidate: type, *names: str) -> Any:
    """The answer of a `__subclasshook__` that asks only for some methods."""
    for name in names:
        if next((vars(base)[name] for base in candidate.__mro__ if name in vars(base)), None) is None:
            return NotImplemented
    return True


class AbstractContextManager(ABC):
    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Failure, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return _defines(candidate, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(ABC):
    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Failure, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return _defines(candidate, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class ContextDecorator:
    """Lets a context manager decorate a function, whose every call it then surrounds."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(func)
        def inner(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        return inner


class AsyncContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(func)
        async def inner(*args: Any, **kwargs: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwargs)

        return inner


class _FromGenerator:
    def __init__(self, function: Callable[..., Any], args: Any, kwargs: Any) -> None:
        self.gen = function(*args, **kwargs)
        # Kept until it is entered, since a decorator needs a new generator for each call.
        self._recipe: Any = function, args, kwargs
        self.__doc__ = getattr(function, "__doc__", None)

    def _recreate_cm(self) -> Any:
        return type(self)(*self._recipe)


def _came_back(raised: BaseException, thrown: BaseException, traceback: Any) -> bool:
    """Whether the generator only let `thrown` through, which then looks as if it had never been there."""
    is_stop = isinstance(thrown, (StopIteration, StopAsyncIteration))
    if raised is thrown or is_stop and isinstance(raised, RuntimeError) and raised.__cause__ is thrown:
        thrown.__traceback__ = traceback
        return True
    return False


class _GeneratorContextManager(_FromGenerator, AbstractContextManager, ContextDecorator):
    def __enter__(self) -> Any:
        self._recipe = None
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield") from None

    def __exit__(self, kind: Any, error: Failure, traceback: Any) -> bool:
        if kind is not None and error is None:
            error = kind()
        try:
            next(self.gen) if error is None else self.gen.throw(error)
        except StopIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if error is not None and _came_back(raised, error, traceback):
                return False
            raise
        try:
            raise RuntimeError("generator didn't stop" + ("" if error is None else " after throw()"))
        finally:
            self.gen.close()


class _AsyncGeneratorContextManager(_FromGenerator, AbstractAsyncContextManager, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        self._recipe = None
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield") from None

    async def __aexit__(self, kind: Any, error: Failure, traceback: Any) -> bool:
        if kind is not None and error is None:
            error = kind()
        try:
            await (anext(self.gen) if error is None else self.gen.athrow(error))
        except StopAsyncIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if error is not None and _came_back(raised, error, traceback):
                return False
            raise
        try:
            raise RuntimeError("generator didn't stop" + ("" if error is None else " after athrow()"))
        finally:
            await self.gen.aclose()


def _factory(manager: type, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def helper(*args: Any, **kwargs: Any) -> Any:
        return manager(function, args, kwargs)

    return helper


def contextmanager(func: Callable[..., Any]) -> Callable[..., Any]:
    """Makes a context manager of a generator function. The body of the `with` runs at its one `yield`."""
    return _factory(_GeneratorContextManager, func)


def asynccontextmanager(func: Callable[..., Any]) -> Callable[..., Any]:
    return _factory(_AsyncGeneratorContextManager, func)


class closing(AbstractContextManager):
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: Any) -> None:
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *details: Any) -> None:
        await self.thing.aclose()


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *details: Any) -> None:
        pass


class suppress(AbstractContextManager):
    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._classes = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Failure, traceback: Any) -> bool | None:
        if kind is None:
            return None
        if issubclass(kind, self._classes):
            return True
        if not isinstance(error, BaseExceptionGroup):
            return False
        if (rest := error.split(self._classes)[1]) is not None:
            raise rest
        return True


class _Redirection(AbstractContextManager):
    _stream = ""

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._previous: list[Any] = []

    def __enter__(self) -> Any:
        self._previous.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *details: Any) -> None:
        setattr(sys, self._stream, self._previous.pop())


class redirect_stdout(_Redirection):
    _stream = "stdout"


class redirect_stderr(_Redirection):
    _stream = "stderr"


class chdir(AbstractContextManager):
    def __init__(self, path: Any) -> None:
        self.path = path
        self._previous: list[str] = []

    def __enter__(self) -> None:
        import os

        self._previous.append(os.getcwd())
        os.chdir(self.path)

    def __exit__(self, *details: Any) -> None:
        import os

        os.chdir(self._previous.pop())


class _Unwinding:
    """The exception that passes from one exit of a stack to the next, as it would between nested `with`s."""

    def __init__(self, details: tuple[Any, ...]) -> None:
        self.details, self.is_new, self.outer = details, False, sys.exception()

    def settle(self, is_suppressed: Any) -> None:
        if is_suppressed:
            self.details = None, None, None

    def replace(self, error: BaseException) -> None:
        # Every exit runs while `outer` is being handled, so that is the context it gets. It should be the current one.
        link, current = error, self.details[1]
        while link is not current and link.__context__ is not None:
            if link.__context__ is self.outer:
                link.__context__ = current
                break
            link = link.__context__
        self.details, self.is_new = (type(error), error, error.__traceback__), True

    def finish(self, had_error: bool) -> bool:
        if self.is_new and self.details[1] is not None:
            _raise_as_it_is(self.details[1])
        return had_error and self.details[0] is None


def _raise_as_it_is(error: BaseException) -> NoReturn:
    context = error.__context__
    try:
        raise error
    finally:
        error.__context__ = context


def _protocol(manager: Any, enter: str, leave: str, sort: str) -> tuple[Any, Any]:
    kind = type(manager)
    if not (hasattr(kind, enter) and hasattr(kind, leave)):
        name = f"{kind.__module__}.{kind.__qualname__}"
        raise TypeError(f"'{name}' object does not support the {sort}context manager protocol")
    return getattr(kind, enter), _exit_of(manager, leave)


def _exit_of(manager: Any, name: str) -> Any:
    """The bound exit method of a manager. Anything else is taken to be such a method."""
    method = getattr(type(manager), name, None)
    return manager if method is None else MethodType(method, manager)


class _Stack:
    def __init__(self) -> None:
        self._exit_callbacks: list[tuple[bool, Any]] = []

    def pop_all(self) -> Self:
        """Moves all the exits to a new stack."""
        heir = type(self)()
        heir._exit_callbacks, self._exit_callbacks = self._exit_callbacks, []
        return heir

    def push(self, exit: Any) -> Any:
        self._exit_callbacks.append((True, _exit_of(exit, "__exit__")))
        return exit

    def enter_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__enter__", "__exit__", "")
        value = enter(cm)
        self._exit_callbacks.append((True, leave))
        return value

    def callback(self, callback: Callable[..., Any], /, *args: Any, **kwds: Any) -> Callable[..., Any]:
        def leave(*details: Any) -> None:
            callback(*args, **kwds)

        vars(leave)["__wrapped__"] = callback
        self._exit_callbacks.append((True, leave))
        return callback


class ExitStack(_Stack, AbstractContextManager):
    """Any number of context managers and callbacks, which are left in reverse order."""

    def __exit__(self, *details: Any) -> bool:
        state = _Unwinding(details)
        while self._exit_callbacks:
            try:
                state.settle(self._exit_callbacks.pop()[1](*state.details))
            except BaseException as error:
                state.replace(error)
        return state.finish(details[0] is not None)

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack, AbstractAsyncContextManager):
    def push_async_exit(self, exit: Any) -> Any:
        self._exit_callbacks.append((False, _exit_of(exit, "__aexit__")))
        return exit

    async def enter_async_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous ")
        value = await enter(cm)
        self._exit_callbacks.append((False, leave))
        return value

    def push_async_callback(self, callback: Callable[..., Any], /, *args: Any, **kwds: Any) -> Callable[..., Any]:
        async def leave(*details: Any) -> None:
            await callback(*args, **kwds)

        vars(leave)["__wrapped__"] = callback
        self._exit_callbacks.append((False, leave))
        return callback

    async def __aexit__(self, *details: Any) -> bool:
        state = _Unwinding(details)
        while self._exit_callbacks:
            is_plain, leave = self._exit_callbacks.pop()
            try:
                state.settle(leave(*state.details) if is_plain else await leave(*state.details))
            except BaseException as error:
                state.replace(error)
        return state.finish(details[0] is not None)

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
