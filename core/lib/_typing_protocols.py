"""`typing.Protocol`, and the protocols that `typing` offers."""

from __future__ import annotations

from _typing import Generic, TypeVar  # type: ignore[import-not-found]
from abc import ABCMeta, abstractmethod

import _annotations  # type: ignore[import-not-found]
from _typing_variables import _caller  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_NOT_MEMBERS = (
    " __abstractmethods__ __annotate__ __annotations__ __class_getitem__ __dict__ __doc__ __firstlineno__ __init__"
    " __match_args__ __module__ __new__ __orig_bases__ __orig_class__ __parameters__ __protocol_attrs__ __slots__"
    " __static_attributes__ __subclasshook__ __type_params__ __weakref__ __final__ _is_protocol _is_runtime_protocol "
)
_STRUCTURAL = (
    " Callable Awaitable Iterable Iterator AsyncIterable AsyncIterator Hashable Sized Container Collection Reversible"
    " Buffer AbstractContextManager AbstractAsyncContextManager "
)
_ABSENT = object()


def _refuse_check() -> None:
    raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")


def _lookup(owners: Any, name: str) -> Any:
    """An attribute, without running any code of its owners."""
    for owner in owners:
        value = getattr(owner, "__dict__", {}).get(name, _ABSENT)
        if value is not _ABSENT:
            return value
    return _ABSENT


def _data_members(cls: Any) -> list[str]:
    return sorted([name for name in cls.__protocol_attrs__ if not callable(getattr(cls, name, None))])


class _ProtocolMeta(ABCMeta):
    def __init__(cls: Any, name: str, bases: tuple[type, ...], namespace: object, /, **keywords: object) -> None:
        if not is_protocol(cls):
            return
        for base in bases:
            is_structural = base.__module__ in ("collections.abc", "contextlib") and f" {base.__name__} " in _STRUCTURAL
            if not (is_structural or base in (object, Generic, Protocol) or is_protocol(base)):
                raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        owners = [base for base in cls.__mro__[:-1] if base not in (Protocol, Generic)]
        names = {name for owner in owners for name in (*vars(owner), *_annotations.of_class(owner))}
        cls.__protocol_attrs__ = {it for it in names if f" {it} " not in _NOT_MEMBERS and not it.startswith("_abc_")}

    def __instancecheck__(cls: Any, instance: object) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        if not getattr(cls, "_is_protocol", False):
            return super().__instancecheck__(instance)
        if not cls._is_runtime_protocol:
            _refuse_check()
        if ABCMeta.__instancecheck__(cls, instance):
            return True
        owners = instance, *(instance.__mro__ if isinstance(instance, type) else ()), *type(instance).__mro__
        found = [(name, _lookup(owners, name)) for name in cls.__protocol_attrs__]
        return all(it is not _ABSENT and (it is not None or name in _data_members(cls)) for name, it in found)

    def __subclasscheck__(cls: Any, other: type) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        # `abc` asks every subclass of a class in turn, which is no misuse.
        if is_protocol(cls) and _caller() not in ("abc", "functools", "_single_dispatch"):
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            if not cls._is_runtime_protocol:
                _refuse_check()
            if (data := _data_members(cls)) and vars(cls)["__subclasshook__"].__func__ is _has_members:
                raise TypeError(
                    f"Protocols with non-method members don't support issubclass()."
                    f" Non-method members: {str(data)[1:-1]}."
                )
        return super().__subclasscheck__(other)


def _has_members(cls: Any, other: type) -> Any:
    if not is_protocol(cls):
        return NotImplemented
    promised = other.__protocol_attrs__ if is_protocol(other) else ()  # type: ignore[attr-defined]
    for name in cls.__protocol_attrs__:
        found = _lookup(other.__mro__, name)
        if found is None or found is _ABSENT and name not in promised:
            return NotImplemented
    return True


def _refuse_instance(self: Any, *args: object, **keywords: object) -> None:
    if is_protocol(type(self)):
        raise TypeError("Protocols cannot be instantiated")
    inits = [vars(base).get("__init__", _refuse_instance) for base in type(self).__mro__]
    if type(self).__init__ is _refuse_instance:
        next(init for init in inits if init is not _refuse_instance)(self, *args, **keywords)


def is_protocol(tp: Any, /) -> bool:
    return isinstance(tp, _ProtocolMeta) and bool(vars(tp).get("_is_protocol")) and tp.__bases__ != (Generic,)


class Protocol(Generic, metaclass=_ProtocolMeta):  # type: ignore[misc]
    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls: Any, *args: object, **keywords: object) -> None:
        super().__init_subclass__(*args, **keywords)
        cls._is_protocol = vars(cls).get("_is_protocol") or Protocol in cls.__bases__
        if "__subclasshook__" not in vars(cls):
            cls.__subclasshook__ = classmethod(_has_members)
        if cls._is_protocol and cls.__init__ is object.__init__:
            cls.__init__ = _refuse_instance


def runtime_checkable(cls: Any) -> Any:
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)


def __getattr__(name: str) -> Any:
    """`SupportsInt` and the like."""
    if not name.startswith("Supports"):
        raise AttributeError(name)
    body = {f"__{name[8:].lower()}__": abstractmethod(lambda self: None), "__slots__": (), "_is_runtime_protocol": True}
    if name in ("SupportsAbs", "SupportsRound"):
        body["__orig_bases__"] = (Protocol[TypeVar("T")],)  # type: ignore[misc]
    return _ProtocolMeta(name, (Protocol,), body | {"__module__": __name__})
