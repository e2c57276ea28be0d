"""Keeps the `repr` of an object that holds itself from going on for ever."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_being_shown: set[int] = set()


def shown_once(subject: object, describe: Callable[[], str], instead: str = "...") -> str:
    if id(subject) in _being_shown:
        return instead
    _being_shown.add(id(subject))
    try:
        return describe()
    finally:
        _being_shown.remove(id(subject))
