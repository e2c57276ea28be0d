"""Keeps the `repr` of an object that holds itself from going on for ever."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_being_shown: set[int] = set()


def shown_once(subject: object, describe: Callable[[Any], str], instead: str = "...") -> str:
    key = id(subject)
    if key in _being_shown:
        return instead
    _being_shown.add(key)
    try:
        return describe(subject)
    finally:
        _being_shown.remove(key)
