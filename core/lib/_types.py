"""The parts of `types` that are written in Python."""

from __future__ import annotations

from types import CoroutineType, GeneratorType

from _repr_guard import shown_once  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_ITERABLE_COROUTINE = 0x100
_NO_ITEMS = ()


class SimpleNamespace:
    __module__ = "types"

    def __init__(self, items: Any = _NO_ITEMS, /, **more: Any) -> None:
        if items is not _NO_ITEMS:
            self.__dict__.update(items)
            if not all(isinstance(name, str) for name in self.__dict__):
                raise TypeError("keywords must be strings")
        self.__dict__.update(more)

    def __repr__(self) -> Any:
        def describe(_: object) -> str:
            fields = [f"{name}={value!r}" for name, value in self.__dict__.items() if name and isinstance(name, str)]
            return f"{title}({', '.join(fields)})"

        title = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return shown_once(self, describe, title + "(...)")

    def __eq__(self, other: object) -> bool:
        return self.__dict__ == other.__dict__ if isinstance(other, SimpleNamespace) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.__dict__

    def __replace__(self, /, **changes: Any) -> SimpleNamespace:
        copy = type(self)()
        copy.__dict__.update(self.__dict__, **changes)
        return copy


class DynamicClassAttribute(property):
    """A property that its class does not have, so that the metaclass's `__getattr__` is asked."""

    __module__ = "types"

    def __get__(self, instance: Any, owner: type | None = None, /) -> Any:
        if instance is None and not self.__isabstractmethod__:
            raise AttributeError
        return super().__get__(instance, owner)


def resolve_bases(bases: Iterable[Any]) -> Any:
    resolved: list[Any] = []
    has_changed = False
    for base in bases:
        entries = (base,)
        if not isinstance(base, type) and hasattr(base, "__mro_entries__"):
            entries, has_changed = base.__mro_entries__(bases), True
            if not isinstance(entries, tuple):
                raise TypeError("__mro_entries__ must return a tuple")
        resolved += entries
    return tuple(resolved) if has_changed else bases


def prepare_class(
    name: str, bases: tuple[Any, ...] = (), kwds: dict[str, Any] | None = None
) -> tuple[Any, Any, dict[str, Any]]:
    keywords = dict(kwds or ())
    maker = keywords.pop("metaclass", type(bases[0]) if bases else type)
    if isinstance(maker, type):
        for other in map(type, bases):
            if issubclass(other, maker):
                maker = other
            elif not issubclass(maker, other):
                raise TypeError(
                    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass"
                    " of the metaclasses of all its bases"
                )
    prepare = getattr(maker, "__prepare__", None)
    return maker, {} if prepare is None else prepare(name, bases, **keywords), keywords


def new_class(
    name: str,
    bases: tuple[Any, ...] = (),
    kwds: dict[str, Any] | None = None,
    exec_body: Callable[[Any], object] | None = None,
) -> Any:
    resolved = resolve_bases(bases)
    maker, namespace, keywords = prepare_class(name, resolved, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if resolved is not bases:
        namespace["__orig_bases__"] = bases
    return maker(name, resolved, namespace, **keywords)


def get_original_bases(cls: object, /) -> Any:
    if not isinstance(cls, type):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return vars(cls).get("__orig_bases__", cls.__bases__)


class _Awaitable:
    """Lets a generator, or an object that acts as one, be awaited."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, {"cr_await": "gi_yieldfrom"}.get(name, name.replace("cr_", "gi_")))

    def __next__(self) -> Any:
        return next(self._generator)

    def __iter__(self) -> Any:
        return self._generator if type(self._generator) is GeneratorType else self

    __await__ = __iter__


def make_awaitable(function: Any) -> Any:
    """`types.coroutine`, for what is not a generator function but may return a generator."""
    if not callable(function):
        raise TypeError("types.coroutine() expects a callable")

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        kind = type(result)
        if kind is CoroutineType or kind is GeneratorType and result.gi_code.co_flags & _ITERABLE_COROUTINE:
            return result
        acts_as_generator = all(hasattr(kind, name) for name in ("__iter__", "__next__", "send", "throw", "close"))
        return _Awaitable(result) if acts_as_generator and not hasattr(kind, "__await__") else result

    for name in "__module__", "__name__", "__qualname__", "__doc__", "__annotations__":
        if hasattr(function, name):
            setattr(wrapper, name, getattr(function, name))
    vars(wrapper).update(getattr(function, "__dict__", ()), __wrapped__=function)
    return wrapper
