"""Searching in a sorted sequence, and keeping it sorted."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence, Sequence
    from typing import Any

    Key = Callable[[Any], Any] | None


def _end(items: Sequence[Any], low: int, high: int | None) -> int:
    if low < 0:
        raise ValueError("lo must be non-negative")
    return len(items) if high is None or high == -1 else high


def bisect_left(a: Sequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None) -> int:
    end = _end(a, lo, hi)
    while lo < end:
        probe = (lo + end) >> 1
        if (a[probe] if key is None else key(a[probe])) < x:
            lo = probe + 1
        else:
            end = probe
    return lo


def bisect_right(a: Sequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None) -> int:
    end = _end(a, lo, hi)
    while lo < end:
        probe = (lo + end) >> 1
        if x < (a[probe] if key is None else key(a[probe])):
            end = probe
        else:
            lo = probe + 1
    return lo


def insort_left(a: MutableSequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None) -> None:
    a.insert(bisect_left(a, x if key is None else key(x), lo, hi, key=key), x)


def insort_right(a: MutableSequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right
