"""`typing.NamedTuple` and `typing.TypedDict`."""

from __future__ import annotations

import typing
from _typing import ForwardRef, Generic, _convert  # type: ignore[import-not-found]

import _annotations  # type: ignore[import-not-found]
from _typing_variables import _caller  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "typing"

_RESERVED = " __new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict _source "


class NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: tuple[Any, ...], body: dict[str, Any]) -> Any:
        from collections import namedtuple

        if any(base not in (_NamedTuple, Generic) for base in bases) or len(set(bases)) < len(bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        types = {field: _convert(kind) for field, kind in _annotations.of_namespace(body).items()}
        optional: list[str] = []
        for field in types:
            if field in body:
                optional.append(field)
            elif optional:
                listed = f"field{'s' if optional[1:] else ''} {', '.join(optional)}"
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default {listed}")
        make: Any = namedtuple
        cls = make(name, list(types), defaults=[body[field] for field in optional], module=body["__module__"])
        cls.__annotations__ = cls.__new__.__annotations__ = types
        for key, value in body.items():
            if f" {key} " in _RESERVED:
                raise AttributeError("Cannot overwrite NamedTuple attribute " + key)
            if key == "__classcell__":
                value.cell_contents = cls
            elif key not in types and key not in ("__annotate__", "__annotations__", "__classdictcell__"):
                setattr(cls, key, value)
            if hasattr(type(value), "__set_name__"):
                value.__set_name__(cls, key)
        if Generic in bases:
            cls.__bases__ = tuple([tuple if base is _NamedTuple else base for base in bases])
            cls.__class_getitem__ = vars(Generic)["__class_getitem__"]
            cls.__init_subclass__()
        return cls


def NamedTuple(typename: str, fields: Any = None, /, **more: object) -> Any:
    if fields is not None and more:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    body = {"__annotations__": dict(fields or more), "__module__": _caller(), "__orig_bases__": (NamedTuple,)}
    return NamedTupleMeta(typename, (_NamedTuple,), body)


def _qualifiers(annotation: Any) -> set[str]:
    origin: Any = typing.get_origin(annotation)
    name = getattr(origin, "_name", None)
    is_qualified = name in ("Annotated", "Required", "NotRequired", "ReadOnly")
    return {str(name), *_qualifiers(annotation.__args__[0])} if is_qualified else set()


class _TypedDictMeta(type):
    def __new__(mcls, name: str, bases: tuple[Any, ...], body: dict[str, Any], total: bool = True) -> Any:
        if any(type(base) is not mcls and base is not Generic for base in bases):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        is_generic = any(issubclass(base, Generic) for base in bases)
        cls: Any = type.__new__(mcls, name, (Generic, dict) if is_generic else (dict,), body | {"__total__": total})
        cls.__orig_bases__ = body.get("__orig_bases__", bases)
        types: dict[str, object] = {}
        required: set[str] = set()
        fixed: set[str] = set()
        for base in [base for base in bases if "__total__" in vars(base)]:
            types |= base.__annotations__
            required = required - base.__optional_keys__ | base.__required_keys__
            fixed = fixed - base.__mutable_keys__ | base.__readonly_keys__
        for key, kind in _annotations.of_namespace(body).items():
            marks = _qualifiers(kind)
            if "ReadOnly" in marks and key in types and key not in fixed:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            types[key] = ForwardRef(kind, module=cls.__module__) if isinstance(kind, str) else _convert(kind)
            (required.add if "Required" in marks or total and "NotRequired" not in marks else required.discard)(key)
            (fixed.add if "ReadOnly" in marks else fixed.discard)(key)
        cls.__annotations__ = types
        cls.__required_keys__, cls.__optional_keys__ = frozenset(required), frozenset(types) - required
        cls.__readonly_keys__, cls.__mutable_keys__ = frozenset(fixed), frozenset(types) - fixed
        return cls

    __call__: Any = dict

    def __subclasscheck__(cls, other: object) -> NoReturn:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def TypedDict(typename: str, fields: Any = None, /, *, total: bool = True) -> Any:
    body = {"__annotations__": dict(fields or ()), "__module__": _caller(), "__orig_bases__": (TypedDict,)}
    return _TypedDictMeta(typename, (), body, total=total)


def is_typeddict(tp: object) -> bool:
    return isinstance(tp, _TypedDictMeta)


_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})
_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})
vars(NamedTuple)["__mro_entries__"] = lambda bases: (_NamedTuple,)
vars(TypedDict)["__mro_entries__"] = lambda bases: (_TypedDict,)
