"""`collections.OrderedDict`. A dict keeps its order already, so this has no storage of its own."""

from __future__ import annotations

from _collections import move_to_end, ordered_view, pop_end  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_NOTHING: Any = object()
_in_repr: set[int] = set()


class OrderedDict(dict):  # type: ignore[type-arg]
    __module__ = "collections"

    def update(self, source: Any = (), /, **keywords: Any) -> None:
        # Every pair goes through `__setitem__`, which subclasses rely on.
        if hasattr(source, "keys"):
            for key in list(source.keys()):
                self[key] = source[key]
        else:
            for key, value in source:
                self[key] = value
        for key, value in keywords.items():
            self[key] = value

    __init__ = update

    def move_to_end(self, key: Any, last: bool = True) -> None:
        move_to_end(self, key, last)

    def popitem(self, last: bool = True) -> Any:
        return pop_end(self, last)

    def pop(self, key: Any, default: Any = _NOTHING) -> Any:
        return dict.pop(self, key) if default is _NOTHING else dict.pop(self, key, default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
            return default
        return self[key]

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        return super().fromkeys(iterable, value)

    def keys(self) -> Any:
        return ordered_view(self, 0)

    def values(self) -> Any:
        return ordered_view(self, 1)

    def items(self) -> Any:
        return ordered_view(self, 2)

    def copy(self) -> Self:
        duplicate: Self = type(self)()
        OrderedDict.update(duplicate, self)
        return duplicate

    def __repr__(self) -> str:
        if id(self) in _in_repr:
            return "..."
        _in_repr.add(id(self))
        try:
            return f"{type(self).__name__}({dict(self.items()) or ''})"
        finally:
            _in_repr.remove(id(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.__getstate__(), None, iter(self.items())

    def __eq__(self, other: object) -> bool:
        is_equal = dict.__eq__(self, other)
        return list(self) == list(other) if is_equal is True and isinstance(other, OrderedDict) else is_equal

    def __ne__(self, other: object) -> bool:
        is_equal = OrderedDict.__eq__(self, other)
        return is_equal if is_equal is NotImplemented else not is_equal

    def __or__(self, other: Any) -> Any:
        return OrderedDict.__ior__(type(self)(self), other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return OrderedDict.__ior__(type(self)(other), self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        OrderedDict.update(self, other)
        return self
