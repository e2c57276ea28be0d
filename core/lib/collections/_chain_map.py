"""`collections.ChainMap`"""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping

from _repr_guard import shown_once  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class ChainMap(MutableMapping):  # type: ignore[type-arg]
    __module__ = "collections"

    def __init__(self, *maps: Any) -> None:
        self.maps: list[Any] = [*maps] if maps else [{}]

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None, /) -> Self:
        return cls(dict.fromkeys(iterable, value))

    @property
    def parents(self) -> Self:
        return type(self)(*self.maps[1:])

    def new_child(self, m: Any = None, **entries: Any) -> Self:
        front = {} if m is None else m
        if entries:
            front.update(entries)
        return type(self)(front, *self.maps)

    def copy(self) -> Self:
        front, *rest = self.maps
        return type(self)(front.copy(), *rest)

    __copy__ = copy

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __contains__(self, key: Any) -> bool:
        for layer in self.maps:
            if key in layer:
                return True
        return False

    def _keys(self) -> dict[Any, None]:
        return {key: None for layer in reversed(self.maps) for key in layer}

    def __iter__(self) -> Iterator[Any]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())

    def __bool__(self) -> bool:
        return any(self.maps)

    def __repr__(self) -> Any:
        return shown_once(self, lambda _: f"{type(self).__name__}({repr([*self.maps])[1:-1]})")

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        self._require_in_front(key)
        del self.maps[0][key]

    def pop(self, key: Any, *default: Any) -> Any:
        if not default:
            self._require_in_front(key)
        return self.maps[0].pop(key, *default)

    def _require_in_front(self, key: Any) -> None:
        if key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")

    def popitem(self) -> Any:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.maps[0].update(other)
        return self
