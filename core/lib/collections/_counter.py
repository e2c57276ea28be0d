"""`collections.Counter`"""

from __future__ import annotations

from _collections import tally  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn, Self


def _is_mapping(source: Any) -> bool:
    return hasattr(source, "keys") and hasattr(source, "items") and not isinstance(source, type)


def _operators(combine: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    """An operator that combines the counts of each key and keeps the positive ones, and its in-place form."""

    def binary(self: Counter, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for key in {**self, **other}:
            if (count := combine(self[key], other[key])) > 0:
                result[key] = count
        return result

    def in_place(self: Counter, other: Any) -> Counter:
        for key in {**self, **other}:
            count = combine(self[key], other.get(key, 0))
            if count > 0:
                self[key] = count
            else:
                del self[key]
        return self

    return binary, in_place


def _comparison(holds: Callable[[list[tuple[Any, Any]]], bool]) -> Any:
    """A comparison that tests the two counts of every key."""

    def compare(self: Counter, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return holds([(self[key], other[key]) for key in {**self, **other}])

    return compare


class Counter(dict):  # type: ignore[type-arg]
    __module__ = "collections"

    def __init__(self, source: Any = None, /, **counts: Any) -> None:
        super().__init__()
        self.update(source, **counts)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        if key in self:
            super().__delitem__(key)

    def update(self, source: Any = None, /, **counts: Any) -> None:
        if source is None:
            pass
        elif _is_mapping(source):
            if not self:
                super().update(source)
            else:
                for key, count in source.items():
                    self[key] = count + self.get(key, 0)
        elif type(self) is Counter:
            tally(self, source)
        else:
            for key in source:
                self[key] = self.get(key, 0) + 1
        if counts:
            self.update(counts)

    def subtract(self, source: Any = None, /, **counts: Any) -> None:
        if source is not None:
            for key, count in source.items() if _is_mapping(source) else ((key, 1) for key in source):
                self[key] = self.get(key, 0) - count
        if counts:
            self.subtract(counts)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> NoReturn:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Self:
        return type(self)(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        try:
            counts = dict(self.most_common())
        except TypeError:
            counts = dict(self)
        return f"{type(self).__name__}({counts or ''})"

    def __pos__(self) -> Counter:
        return Counter({key: count for key, count in self.items() if count > 0})

    def __neg__(self) -> Counter:
        return Counter({key: -count for key, count in self.items() if count < 0})

    __add__, __iadd__ = _operators(lambda mine, theirs: mine + theirs)
    __sub__, __isub__ = _operators(lambda mine, theirs: mine - theirs)
    __or__, __ior__ = _operators(max)
    __and__, __iand__ = _operators(min)

    __eq__ = _comparison(lambda pairs: all(mine == theirs for mine, theirs in pairs))
    __ne__ = _comparison(lambda pairs: any(mine != theirs for mine, theirs in pairs))
    __le__ = _comparison(lambda pairs: all(mine <= theirs for mine, theirs in pairs))
    __ge__ = _comparison(lambda pairs: all(mine >= theirs for mine, theirs in pairs))

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return other < self if isinstance(other, Counter) else NotImplemented
