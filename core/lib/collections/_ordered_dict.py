"""`collections.OrderedDict`. A dict keeps its order already, so this has no storage of its own."""

from __future__ import annotations

import _collections  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_NO_ITEMS = ()


class OrderedDict(dict):  # type: ignore[type-arg]
    __module__ = "collections"

    def update(self, source: Any = _NO_ITEMS, /, **keywords: Any) -> None:
        # Every pair goes through `__setitem__`, which subclasses rely on.
        if source is _NO_ITEMS:
            pass
        elif hasattr(source, "keys"):
            for key in list(source.keys()):
                self[key] = source[key]
        else:
            for key, value in source:
                self[key] = value
        for key in keywords:
            self[key] = keywords[key]

    __init__ = update

    keys, values, items = _collections.keys, _collections.values, _collections.items
    move_to_end, pop, popitem = _collections.move_to_end, _collections.pop, _collections.popitem

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
            return default
        return self[key]

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        return super().fromkeys(iterable, value)

    def copy(self) -> Self:
        duplicate: Self = type(self)()
        (dict if type(self) is OrderedDict else OrderedDict).update(duplicate, self)
        return duplicate

    def __repr__(self) -> Any:
        from _repr_guard import shown_once  # type: ignore[import-not-found]

        return shown_once(self, lambda _: f"{type(self).__name__}({dict(self.items()) or ''})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.__getstate__(), None, iter(self.items())

    def __eq__(self, other: object) -> bool:
        is_equal = dict.__eq__(self, other)
        return (
            [*dict.keys(self)] == [*dict.keys(other)]
            if is_equal is True and isinstance(other, OrderedDict)
            else is_equal
        )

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
