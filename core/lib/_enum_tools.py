"""The parts of `enum` that few programs use, which it loads when asked."""

from __future__ import annotations

import enum
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"
_enum: Any = enum


class EnumCheck(enum.StrEnum):
    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = list(EnumCheck)


def _check_continuous(enumeration: Any) -> None:
    values, is_flag = {found.value for found in enumeration}, issubclass(enumeration, enum.Flag)
    if len(values) > 1:
        low, high = min(values), max(values)
        wanted = [1 << bit for bit in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
        if missing := ", ".join([str(value) for value in wanted if value not in values]):
            kind = "flag" if is_flag else "enum"
            raise ValueError(f"invalid {kind} {enumeration.__name__!r}: missing values {missing}"[:256])


def _check_named(enumeration: Any) -> None:
    names, missing = [], 0
    for name, found in enumeration.__members__.items():
        if found.value > 0 and found.value & ~enumeration._singles_mask_:
            names.append(name)
            missing |= found.value & ~enumeration._singles_mask_
    if names:
        who = f"aliases {', '.join(names[:-1])} and {names[-1]} are" if names[1:] else f"alias {names[0]} is"
        what = "combined values of" if missing & missing - 1 else "value"
        raise ValueError(
            f"invalid Flag {enumeration.__name__!r}: {who} missing {what} {missing:#x}"
            " [use enum.show_flag_values(value) for details]"
        )


class verify:
    def __init__(self, *checks: EnumCheck) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not issubclass(enumeration, enum.Enum):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        for check in self.checks:
            if check is CONTINUOUS:
                _check_continuous(enumeration)
            elif check is NAMED_FLAGS:
                _check_named(enumeration)
            elif aliases := _enum._aliases(enumeration):
                raise ValueError(f"aliases found in {enumeration!r}: {aliases}")
        return enumeration


def global_enum_repr(self: Any) -> str:
    return f"{type(self).__module__.split('.')[-1]}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    module = type(self).__module__.split(".")[-1]
    if self._name_ is None:
        return f"{module}.{global_str(self)}"
    return "|".join([name if name[0].isdigit() else f"{module}.{name}" for name in self._name_.split("|")])


def global_str(self: Any) -> Any:
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    cls.__repr__ = global_flag_repr if issubclass(cls, enum.Flag) else global_enum_repr
    if update_str or not issubclass(cls, enum.ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


def pickle_by_global_name(self: Any, proto: int) -> Any:
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    return getattr, (type(self), self._name_)
