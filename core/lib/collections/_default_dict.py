"""`collections.defaultdict`"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

_factories_in_repr: set[int] = set()


class defaultdict(dict):  # type: ignore[type-arg]
    __module__ = "collections"
    __slots__ = ("default_factory",)
    default_factory: Callable[[], Any] | None

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Self:
        self = dict.__new__(cls)
        _FACTORY.__set__(self, None)
        return self

    def __init__(self, factory: Callable[[], Any] | None = None, /, *arguments: Any, **keywords: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        _FACTORY.__set__(self, factory)
        dict.__init__(self, *arguments, **keywords)

    def __missing__(self, key: Any, /) -> Any:
        factory = self.default_factory
        if factory is None:
            raise KeyError(key)
        value = self[key] = factory()
        return value

    def __repr__(self) -> str:
        contents, factory, shown = dict.__repr__(self), self.default_factory, "..."
        if id(factory) not in _factories_in_repr:
            _factories_in_repr.add(id(factory))
            try:
                shown = repr(factory)
            finally:
                _factories_in_repr.remove(id(factory))
        return f"{type(self).__name__}({shown}, {contents})"

    def copy(self) -> Self:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = () if self.default_factory is None else (self.default_factory,)
        return type(self), arguments, None, None, iter(self.items())

    def _join(self, left: Any, right: Any) -> Any:
        if not isinstance(left, dict) or not isinstance(right, dict):
            return NotImplemented
        joined = type(self)(self.default_factory, left)
        dict.update(joined, right)
        return joined

    def __or__(self, other: Any) -> Any:
        return self._join(self, other)

    def __ror__(self, other: Any) -> Any:
        return self._join(other, self)


# Setting the slot directly keeps clear of a subclass's `__setattr__`.
_FACTORY = vars(defaultdict)["default_factory"]
