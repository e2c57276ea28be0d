"""`UserDict`, `UserList` and `UserString`. Each keeps its contents in `data`, and most methods only pass a call on."""

from __future__ import annotations

import operator
from collections.abc import MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self


def _plain(value: Any) -> Any:
    return value.data if isinstance(value, (UserList, UserString)) else value


def _passing(name: str, unwraps: bool, rewraps: bool) -> Any:
    """A method that calls the data's own. It may first unwrap the arguments, and then wrap the result."""
    # An operator also tries the other operand.
    function = getattr(operator, name) if name in _BY_OPERATOR else None

    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if unwraps:
            arguments = tuple(map(_plain, arguments))
        result = function(self.data, *arguments) if function else getattr(self.data, name)(*arguments, **keywords)
        return type(self)(result) if rewraps else result

    method.__name__ = name
    return method


def _pass_on(members: dict[str, Any], names: str, rewraps: bool = False) -> None:
    for name in names.split():
        members[name] = _passing(name, name in _BY_OPERATOR or members["__qualname__"] == "UserString", rewraps)


def _length(self: Any) -> int:
    return len(self.data)


def _contains(self: Any, item: object) -> bool:
    return item in self.data


def _set_item(self: Any, key: object, item: object) -> None:
    self.data[key] = item


_COMPARISONS = "__lt__ __le__ __eq__ __gt__ __ge__"
_BY_OPERATOR = f"{_COMPARISONS} __mul__ __mod__".split()


def _clone(self: Any) -> Any:
    duplicate = object.__new__(type(self))
    vars(duplicate).update(vars(self), data=self.data.copy())
    return duplicate


class UserDict(MutableMapping):  # type: ignore[type-arg]
    __module__ = "collections"
    _pass_on(locals(), "__repr__ __iter__ __delitem__")
    __len__, __contains__, __setitem__ = _length, _contains, _set_item
    copy = __copy__ = _clone

    def __init__(self, source: Any = None, /, **entries: Any) -> None:
        self.data: dict[Any, Any] = {}
        if source is not None:
            self.update(source)
        if entries:
            self.update(entries)

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Any:
        made = cls()
        for key in iterable:
            made[key] = value
        return made

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)  # type: ignore[attr-defined]
        return self.data[key]

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __or__(self, other: Any) -> Any:
        entries = other.data if isinstance(other, UserDict) else other
        return type(self)(self.data | entries) if isinstance(entries, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self


class UserList(MutableSequence):  # type: ignore[type-arg]
    __module__ = "collections"
    _pass_on(locals(), f"{_COMPARISONS} __repr__ __delitem__")
    _pass_on(locals(), "clear index insert pop remove reverse sort")
    _pass_on(locals(), "__mul__ __rmul__ copy", rewraps=True)
    __len__, __contains__, __setitem__, __copy__ = _length, _contains, _set_item, _clone

    def __init__(self, initlist: Iterable[Any] | None = None) -> None:
        self.data = [] if initlist is None else list(_plain(initlist))

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index]) if isinstance(index, slice) else self.data[index]

    def __add__(self, other: Iterable[Any]) -> Self:
        return type(self)([*self.data, *other])

    def __radd__(self, other: Iterable[Any]) -> Self:
        return type(self)([*other, *self.data])

    def __iadd__(self, other: Iterable[Any]) -> Self:
        self.data += _plain(other)
        return self

    def __imul__(self, count: int) -> Self:
        self.data *= count
        return self

    def append(self, item: Any) -> None:
        self.data.append(item)

    def count(self, item: Any) -> int:
        return self.data.count(item)

    def extend(self, other: Iterable[Any]) -> None:
        self.data.extend(_plain(other))


class UserString(Sequence):  # type: ignore[type-arg]
    __module__ = "collections"
    _pass_on(locals(), f"{_COMPARISONS} __str__ __repr__ __hash__ __len__ __contains__ __getnewargs__")
    _pass_on(locals(), "count encode endswith find format format_map index join rfind rindex startswith")
    _pass_on(locals(), "partition rpartition rsplit split splitlines")
    _pass_on(locals(), " ".join(name for name in dir(str) if name.startswith("is")))
    _pass_on(locals(), "__getitem__ __mod__ __mul__ __rmul__ capitalize casefold center expandtabs", rewraps=True)
    _pass_on(locals(), "ljust lower lstrip removeprefix removesuffix replace rjust rstrip strip", rewraps=True)
    _pass_on(locals(), "swapcase title translate upper zfill", rewraps=True)
    maketrans = str.maketrans

    def __init__(self, seq: object) -> None:
        self.data = seq if isinstance(seq, str) else str(seq)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __add__(self, other: object) -> Self:
        return type(self)(self.data + str(other))

    def __radd__(self, other: object) -> Self:
        return type(self)(str(other) + self.data)

    def __rmod__(self, template: object) -> Self:
        return type(self)(str(template) % self)
