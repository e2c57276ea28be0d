"""The containers of `weakref`.

Entries go whenever the collector runs, so iteration works on a list of the references.
"""

from __future__ import annotations

from _weakref import ref
from collections.abc import MutableMapping, MutableSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


def _remover(container: Any) -> Callable[[Any], None]:
    """A callback for the container's references, which does not keep the container alive."""
    owner = ref(container)

    def remove(dead: Any) -> None:
        if (living := owner()) is not None:
            living._forget(dead)

    return remove


class _WeakMapping(MutableMapping):  # type: ignore[type-arg]
    def __init__(self, other: Any = None, /, **more: Any) -> None:
        self.data: dict[Any, Any] = {}
        self._remove = _remover(self)
        self.update(other or (), **more)

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self.items())

    def keys(self) -> Any:
        return iter(self)

    def values(self) -> Any:
        return (value for _, value in self.items())

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Any:
        return type(self)(self.items())

    __copy__ = copy

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if hasattr(other, "keys") else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if hasattr(other, "keys") else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"


class WeakKeyDictionary(_WeakMapping):
    __module__ = "weakref"

    def _forget(self, dead: Any) -> None:
        self.data.pop(dead, None)

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, self._remove)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: Any) -> bool:
        try:
            reference = ref(key)
        except TypeError:
            return False
        return reference in self.data

    def items(self) -> Any:
        return ((key, self.data[weak]) for weak in self.keyrefs() if (key := weak()) is not None and weak in self.data)

    def keyrefs(self) -> list[Any]:
        return list(self.data)

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)((key, deepcopy(value, memo)) for key, value in self.items())


class _KeyedReference(ref):  # type: ignore[type-arg]
    __slots__ = ("key",)
    key: Any


class WeakValueDictionary(_WeakMapping):
    __module__ = "weakref"

    def _forget(self, dead: Any) -> None:
        key = dead.key
        if self.data.get(key) is dead:
            del self.data[key]

    def __getitem__(self, key: Any) -> Any:
        value = self.data[key]()
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        reference = _KeyedReference(value, self._remove)
        reference.key = key
        self.data[key] = reference

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def items(self) -> Any:
        return ((weak.key, value) for weak in self.valuerefs() if (value := weak()) is not None)

    def valuerefs(self) -> list[Any]:
        return list(self.data.values())

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)((deepcopy(key, memo), value) for key, value in self.items())


class WeakSet(MutableSet):  # type: ignore[type-arg]
    __module__ = "weakref"

    def __init__(self, data: Iterable[Any] | None = None) -> None:
        self._members = WeakKeyDictionary()
        self.data = self._members.data
        self.update(data or ())

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members)

    __contains__: Any = WeakKeyDictionary.__contains__

    def add(self, item: Any) -> None:
        self._members[item] = None

    def discard(self, item: Any) -> None:
        self._members.pop(item, None)

    def clear(self) -> None:
        self._members.clear()

    def update(self, other: Iterable[Any]) -> None:
        for item in other:
            self.add(item)

    def copy(self) -> WeakSet:
        return type(self)(self)

    __copy__ = copy

    def issubset(self, other: Iterable[Any]) -> bool:
        return self <= set(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self >= set(other)

    def __repr__(self) -> str:
        return repr(set(self.data))

    union, intersection = MutableSet.__or__, MutableSet.__and__
    difference, symmetric_difference = MutableSet.__sub__, MutableSet.__xor__
    intersection_update, difference_update = MutableSet.__iand__, MutableSet.__isub__
    symmetric_difference_update = MutableSet.__ixor__
