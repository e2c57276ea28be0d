"""The tools of `itertools` that share one iterator among several."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

_NOTHING: Any = object()


class groupby:
    __module__ = "itertools"
    __slots__ = ("_source", "_key_of", "_item", "_key", "_group_key", "_group")

    def __new__(cls, iterable: Iterable[Any], key: Callable[[Any], Any] | None = None) -> Self:
        self = object.__new__(cls)
        self._start(iter(iterable), key)
        return self

    def _start(self, source: Iterator[Any], key: Callable[[Any], Any] | None) -> None:
        self._source = source
        self._key_of = key
        # The item that has been read and not yet given out, and its key.
        self._item = self._key = self._group_key = _NOTHING
        self._group: _grouper | None = None

    def _read(self) -> None:
        item = next(self._source)
        self._key = item if self._key_of is None else self._key_of(item)
        self._item = item

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[Any, _grouper]:
        self._group = None
        while self._item is _NOTHING or self._group_key is not _NOTHING and self._is_in_group():
            self._read()
        self._group_key = self._key
        self._group = _grouper(self)
        return self._key, self._group

    def _is_in_group(self) -> Any:
        return self._group_key is self._key or self._group_key == self._key


class _grouper:
    __module__ = "itertools"
    __slots__ = ("_owner",)

    def __init__(self, owner: groupby) -> None:
        self._owner = owner

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        owner = self._owner
        if owner._group is self:
            if owner._item is _NOTHING:
                owner._read()
            if owner._is_in_group():
                item, owner._item = owner._item, _NOTHING
                return item
        raise StopIteration


class _tee:
    """A place in a chain of `[item, next]` links. The last link is empty, and those behind every place are freed."""

    __module__ = "itertools"
    __slots__ = ("_shared", "_link", "__weakref__")

    def __init__(self, iterable: Iterable[Any], /) -> None:
        source = iter(iterable)
        if isinstance(source, _tee):
            self._shared: list[Iterator[Any]] = source._shared
            self._link: list[Any] = source._link
        else:
            self._shared, self._link = [source], []

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        link = self._link
        if not link:
            if not self._shared:
                raise RuntimeError("cannot re-enter the tee iterator")
            source = self._shared.pop()
            try:
                link += next(source), []
            finally:
                self._shared.append(source)
        item, self._link = link
        return item

    def __copy__(self) -> _tee:
        return _tee(self)


def tee(iterable: Iterable[Any], n: int = 2, /) -> tuple[Iterator[Any], ...]:
    others = range(1, n)
    if n < 0:
        raise ValueError("n must be >= 0")
    if n == 0:
        return ()
    first: Any = iter(iterable)
    if not hasattr(first, "__copy__"):
        first = _tee(first)
    return (first, *[first.__copy__() for _ in others])
