"""Abstract classes for containers and iterators: tests for an interface, and the methods that follow from a few."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from types import GenericAlias, MappingProxyType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_NOTHING: Any = object()


def _has_method(cls: type, name: str) -> bool:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None) is not None


def _interface(names: str) -> Any:
    """A `__subclasshook__` that admits any class with these methods, for the class that it is put in."""

    def __subclasshook__(cls: type, candidate: type) -> Any:
        is_own = vars(cls).get("__subclasshook__") is hook
        return is_own and all(_has_method(candidate, name) for name in names.split()) or NotImplemented

    hook: Any = classmethod(__subclasshook__)
    return hook


_generic: Any = classmethod(GenericAlias)


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__hash__")

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__len__")

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__contains__")
    __class_getitem__ = _generic

    @abstractmethod
    def __contains__(self, item: Any) -> bool:
        return False


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__call__")

    def __class_getitem__(cls, key: object) -> object:
        return __import__("_typing")._NativeCallable(cls, key)

    @abstractmethod
    def __call__(self, *arguments: Any, **keywords: Any) -> Any: ...


class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__buffer__")

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__iter__")
    __class_getitem__ = _generic

    @abstractmethod
    def __iter__(self) -> Any:
        return iter(())


class Reversible(Iterable):
    __slots__ = ()
    __subclasshook__ = _interface("__iter__ __reversed__")

    @abstractmethod
    def __reversed__(self) -> Any:
        return iter(())


class Iterator(Iterable):
    __slots__ = ()
    __subclasshook__ = _interface("__iter__ __next__")

    def __iter__(self) -> Self:
        return self

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration


def _to_throw(kind: Any, value: Any, traceback: Any) -> Any:
    error = value if value is not None else kind() if isinstance(kind, type) else kind
    return error if traceback is None else error.with_traceback(traceback)


def _close(routine: Any, kind: str) -> None:
    try:
        routine.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{kind} ignored GeneratorExit")


class Generator(Iterator):
    __slots__ = ()
    __subclasshook__ = _interface("__iter__ __next__ send throw close")

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _to_throw(typ, val, tb)

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        _close(self, "generator")


class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__await__")
    __class_getitem__ = _generic

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __slots__ = ()
    __subclasshook__ = _interface("__await__ send throw close")
    send, throw = Generator.send, Generator.throw

    def close(self) -> None:
        _close(self, "coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _interface("__aiter__")
    __class_getitem__ = _generic

    @abstractmethod
    def __aiter__(self) -> Any: ...


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __subclasshook__ = _interface("__aiter__ __anext__")

    def __aiter__(self) -> Self:
        return self

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration


class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __subclasshook__ = _interface("__aiter__ __anext__ asend athrow aclose")

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _to_throw(typ, val, tb)

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __subclasshook__ = _interface("__len__ __iter__ __contains__")


def _inclusion(holds: Any) -> Any:
    return lambda self, other: holds(self, other) if isinstance(other, Set) else NotImplemented


def _set_operator(items: Any) -> Any:
    """An operator whose other operand is any iterable. `items` gives the contents of the result."""

    def operate(self: Set, other: Any) -> Any:
        return self._from_iterable(items(self, other)) if isinstance(other, Iterable) else NotImplemented

    return operate


def _is_within(inner: Any, outer: Any) -> bool:
    return len(inner) <= len(outer) and all(item in outer for item in inner)


def _without(kept: Any, dropped: Any) -> list[Any]:
    return [item for item in kept if item not in dropped]


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def _as_set(self, items: Any) -> Any:
        return items if isinstance(items, Set) else self._from_iterable(items)

    __le__ = _inclusion(_is_within)
    __ge__ = _inclusion(lambda self, other: _is_within(other, self))
    __lt__ = _inclusion(lambda self, other: len(self) < len(other) and self.__le__(other))
    __gt__ = _inclusion(lambda self, other: len(self) > len(other) and self.__ge__(other))
    __eq__ = _inclusion(lambda self, other: len(self) == len(other) and self.__le__(other))
    __and__ = __rand__ = _set_operator(lambda self, other: [item for item in other if item in self])
    __or__ = __ror__ = _set_operator(lambda self, other: [*self, *other])
    __sub__ = _set_operator(lambda self, other: _without(self, self._as_set(other)))
    __rsub__ = _set_operator(lambda self, other: _without(other, self))
    __xor__ = __rxor__ = _set_operator(lambda self, other: _without(self, o := self._as_set(other)) + _without(o, self))

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def _hash(self) -> int:
        return hash(frozenset(self))


class MutableSet(Set):
    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        self.__isub__(self)

    def __ior__(self, other: Any) -> Self:  # type: ignore[misc]
        for item in other:
            self.add(item)
        return self

    def __isub__(self, other: Any) -> Self:  # type: ignore[misc]
        for item in list(other) if other is self else other:
            self.discard(item)
        return self

    def __iand__(self, other: Any) -> Self:  # type: ignore[misc]
        return self.__isub__(self - other)

    def __ixor__(self, other: Any) -> Self:  # type: ignore[misc]
        for item in list(self._as_set(other)):
            (self.discard if item in self else self.add)(item)
        return self


class Mapping(Collection):
    __slots__ = ()
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _NOTHING) is not _NOTHING

    def keys(self) -> KeysView:
        return KeysView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _NOTHING) -> Any:
        value = self[key] if default is _NOTHING else Mapping.get(self, key, _NOTHING)
        if value is _NOTHING:
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _NOTHING)
        if value is _NOTHING:
            value = self[key] = default
        return value

    def update(self, source: Any = (), /, **entries: Any) -> None:
        is_mapping = hasattr(source, "keys")
        for pairs in ((key, source[key]) for key in source.keys()) if is_mapping else source, entries.items():
            for key, value in pairs:
                self[key] = value


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _generic

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()
    _from_iterable: Any = set

    def __iter__(self) -> Any:
        return iter(self._mapping)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable: Any = set

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)

    def __contains__(self, item: Any) -> bool:
        key, value = item
        found = Mapping.get(self._mapping, key, _NOTHING)
        return found is not _NOTHING and value in (found,)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)


class Sequence(Reversible, Collection):
    __slots__ = ()

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def _from(self, position: int) -> Any:
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __iter__(self) -> Any:
        return self._from(0)

    def __reversed__(self) -> Any:
        return (self[position] for position in range(len(self) - 1, -1, -1))

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def count(self, value: Any) -> int:
        return sum(1 for item in self if item is value or item == value)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        for position in range(len(self))[start:stop]:
            if value in (self[position],):
                return position
        raise ValueError


class MutableSequence(Sequence):
    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Self:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1


def _register_built_ins() -> None:
    from collections import deque

    sample: dict[None, None] = {}
    table: Any = (
        (Buffer, bytes, bytearray, memoryview),
        (Set, frozenset),
        (MutableSet, set),
        (Mapping, MappingProxyType),
        (MutableMapping, dict),
        (KeysView, type(sample.keys())),
        (ValuesView, type(sample.values())),
        (ItemsView, type(sample.items())),
        (Sequence, bytes, memoryview, range, str, tuple),
        (MutableSequence, bytearray, deque, list),
    )
    for interface, *classes in table:
        for cls in classes:
            interface.register(cls)


_register_built_ins()
