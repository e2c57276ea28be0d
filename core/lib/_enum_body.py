"""The part of `enum` that reads the body of a class, and what can be written there."""

from __future__ import annotations

import builtins
from types import DynamicClassAttribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"

_SETTINGS = (
    " _order_ _generate_next_value_ _numeric_repr_ _missing_ _ignore_ _iter_member_ _iter_member_by_value_"
    " _iter_member_by_def_ _add_alias_ _add_value_alias_ "
)
_NOTHING: Any = object()


class auto:
    value = _NOTHING

    def __init__(self, value: object = _NOTHING) -> None:
        self.value = value

    def __repr__(self) -> str:
        return "auto(_auto_null)" if self.value is _NOTHING else f"auto({self.value!r})"


class member:
    def __init__(self, value: object) -> None:
        self.value = value


class nonmember:
    def __init__(self, value: object) -> None:
        self.value = value


class property(DynamicClassAttribute):
    """An attribute of members, which leaves its name free for a member of the class."""

    member = None

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.clsname = name, owner.__name__

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is not None and (get := self.fget):
            return get(instance)
        if instance is None and self.member is not None:
            return self.member
        raise AttributeError(f"{owner!r} has no attribute {self.name!r}")

    def __set__(self, instance: Any, value: object) -> None:
        if not self.fset:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if not self.fdel:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)


def _is_wrapped(name: str, count: int) -> bool:
    """Whether a name has exactly this many underscores at each end."""
    core = name.strip("_")
    return bool(core) and name == "_" * count + core + "_" * count


def _is_descriptor(value: object) -> bool:
    return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")


class EnumDict(dict):  # type: ignore[type-arg]
    """The body of an enumeration, which notes the names that are members."""

    def __init__(self, cls_name: str | None = None) -> None:
        self._class_name = cls_name
        self._members: dict[str, None] = {}
        self._values: list[object] = []
        self._ignored: list[str] = []
        self._has_counted = False

    @builtins.property
    def member_names(self) -> list[str]:
        return list(self._members)

    def _count(self, name: str, item: object) -> object:
        if not isinstance(item, auto):
            return item
        if item.value is _NOTHING:
            item.value = self["_generate_next_value_"](name, 1, len(self._members), self._values[:])
            self._has_counted = True
        self._values.append(item.value)
        return item.value

    def _is_nested_class(self, value: object) -> bool:
        return isinstance(value, type) and f".{value.__qualname__}".endswith(f".{self._class_name}.{value.__name__}")

    def __setitem__(self, key: str, value: Any) -> None:
        if key.startswith(f"_{self._class_name}__") and not key.endswith("__"):
            pass
        elif _is_wrapped(key, 2):
            key = "_order_" if key == "__order__" else key
        elif _is_wrapped(key, 1):
            if f" {key} " not in _SETTINGS and not key.startswith("_repr_"):
                raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")
            if key == "_generate_next_value_" and self._has_counted:
                raise TypeError("_generate_next_value_ must be defined before members")
            if key == "_ignore_":
                value = self._ignored = value.replace(",", " ").split() if isinstance(value, str) else list(value)
                if taken := set(value) & set(self._members):
                    raise ValueError(f"_ignore_ cannot specify already set names: {taken!r}")
        elif key in self._members:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif not (key in self._ignored or _is_descriptor(value) or self._is_nested_class(value)):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            value = value.value if isinstance(value, member) else value
            if isinstance(value, auto):
                value = self._count(key, value)
            elif isinstance(value, tuple) and any(isinstance(item, auto) for item in value):
                value = getattr(value, "_make", type(value))([self._count(key, item) for item in value])
            else:
                self._values.append(value)
            self._members[key] = None
        super().__setitem__(key, value)

    def update(self, members: Any, **more: object) -> None:  # type: ignore[override]
        for name, value in [*(members.items() if hasattr(members, "items") else members), *more.items()]:
            self[name] = value
