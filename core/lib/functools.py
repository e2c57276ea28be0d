"""Functions that make or change other functions."""

from __future__ import annotations

from _functools import Partial as _Partial  # type: ignore[import-not-found]
from _functools import reduce as reduce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, Self

    Function = Callable[..., Any]

__all__ = """
    WRAPPER_ASSIGNMENTS WRAPPER_UPDATES cache cached_property cmp_to_key lru_cache partial partialmethod reduce
    singledispatch singledispatchmethod total_ordering update_wrapper wraps
""".split()

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)
_NOTHING: Any = object()
_Alias: Any = type(list[int])


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    for name in assigned:
        if (value := getattr(wrapped, name, _NOTHING)) is not _NOTHING:
            setattr(wrapper, name, value)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Function:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def _describe(bound: Any) -> str:
    shown = [repr(argument) for argument in (bound.func, *bound.args)]
    shown += [f"{name}={value!r}" for name, value in bound.keywords.items()]
    return f"{type(bound).__module__}.{type(bound).__qualname__}({', '.join(shown)})"


class partial(_Partial):  # type: ignore[misc]
    def __new__(cls, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if not callable(function):
            raise TypeError("the first argument must be callable")
        if type(function) is partial and not vars(function):
            arguments, keywords, function = function.args + arguments, function.keywords | keywords, function.func
        self = _Partial.__new__(cls)
        self._bind(function, arguments, keywords)
        return self

    __repr__ = _describe
    __class_getitem__: Any = classmethod(_Alias)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.func,), (self.func, self.args, self.keywords, vars(self) or None)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        function, arguments, keywords, attributes = state
        self._bind(function, arguments, keywords or {})
        self.__dict__ = attributes or {}


class partialmethod:
    def __init__(self, function: Any, /, *arguments: Any, **keywords: Any) -> None:
        if not callable(function) and not hasattr(function, "__get__"):
            raise TypeError(f"{function!r} is not callable or a descriptor")
        self.func, self.args, self.keywords = function, arguments, keywords

    __repr__ = _describe
    __class_getitem__: Any = classmethod(_Alias)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else self.func
        if bound is not self.func:
            return partial(bound, *self.args, **self.keywords)

        def method(receiver: Any, /, *arguments: Any, **keywords: Any) -> Any:
            return self.func(receiver, *self.args, *arguments, **(self.keywords | keywords))

        return method.__get__(instance, owner)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)


class _KeyWrapper:
    __slots__ = ("_compare", "obj")

    def __init__(self, compare: Function, obj: Any) -> None:
        self._compare, self.obj = compare, obj

    def __lt__(self, other: Self) -> Any:
        return self._compare(self.obj, other.obj) < 0

    def __le__(self, other: Self) -> Any:
        return self._compare(self.obj, other.obj) <= 0

    def __eq__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) == 0

    def __gt__(self, other: Self) -> Any:
        return self._compare(self.obj, other.obj) > 0

    def __ge__(self, other: Self) -> Any:
        return self._compare(self.obj, other.obj) >= 0


def cmp_to_key(mycmp: Function) -> Any:
    return partial(_KeyWrapper, mycmp)


def _derive_comparison(name: str, known: str) -> Function:
    is_opposite = name[2] != known[2]
    # Negating a comparison turns it round, and also changes whether it holds for equal operands.
    admits_equal = name[3] == "e"
    is_exact = is_opposite and name[3] != known[3]

    def compare(self: Any, other: Any) -> Any:
        answer = getattr(type(self), known)(self, other)
        if answer is NotImplemented:
            return answer
        answer = not answer if is_opposite else answer
        if is_exact:
            return answer
        return answer or self == other if admits_equal else answer and self != other

    compare.__name__ = name
    return compare


def total_ordering(cls: type) -> type:
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if getattr(cls, name, None) is not getattr(object, name, None)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, _derive_comparison(name, defined[0]))
    return cls


_cache_info_class: Any = None


def _memoize(function: Function, limit: int | None, typed: bool) -> Any:
    # The dict's order is that of use, with the stalest first. This is Python so that recursion takes no native stack.
    results: dict[Any, Any] = {}
    hits = misses = 0

    def cached(*arguments: Any, **keywords: Any) -> Any:
        nonlocal hits, misses
        key: Any = (*arguments, _NOTHING, *keywords.items()) if keywords else arguments
        if typed:
            key = (*key, *map(type, arguments), *map(type, keywords.values()))
        elif len(key) == 1 and type(key[0]) is int:
            key = key[0]
        if limit == 0:
            misses += 1
            return function(*arguments, **keywords)
        result = results.get(key, _NOTHING) if limit is None else results.pop(key, _NOTHING)
        if result is _NOTHING:
            misses += 1
            result = results[key] = function(*arguments, **keywords)
            if limit is not None and len(results) > limit:
                del results[next(iter(results))]
            return result
        hits += 1
        if limit is not None:
            results[key] = result
        return result

    def cache_info() -> Any:
        global _cache_info_class
        if _cache_info_class is None:
            from collections import namedtuple

            _cache_info_class = namedtuple("CacheInfo", "hits misses maxsize currsize")  # type: ignore[name-match]
        return _cache_info_class(hits, misses, limit, len(results))

    def cache_clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    wrapper = update_wrapper(cached, function)
    wrapper.cache_info, wrapper.cache_clear = cache_info, cache_clear
    wrapper.cache_parameters = lambda: {"maxsize": limit, "typed": typed}
    return wrapper


def lru_cache(maxsize: int | Function | None = 128, typed: bool = False) -> Any:
    if maxsize is None or isinstance(maxsize, int):
        return lambda function: _memoize(function, maxsize and max(maxsize, 0), typed)
    if not callable(maxsize):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return _memoize(maxsize, 128, typed)


def cache(function: Function, /) -> Any:
    return _memoize(function, None, False)


class cached_property:
    def __init__(self, func: Function) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__, self.__module__ = func.__doc__, func.__module__

    __class_getitem__: Any = classmethod(_Alias)

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            names = f"{self.attrname!r} and {name!r}"
            raise TypeError(f"Cannot assign the same cached_property to two different names ({names}).")
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        name = self.attrname
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        if not hasattr(instance, "__dict__"):
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {name!r} property."
            )
        attributes = instance.__dict__
        if name not in attributes:
            attributes[name] = self.func(instance)
        return attributes[name]


def __getattr__(name: str) -> Any:
    if name not in ("singledispatch", "singledispatchmethod"):
        raise AttributeError(f"module 'functools' has no attribute {name!r}")
    return getattr(__import__("_single_dispatch"), name)
