"""Classes whose methods follow from their annotations."""

from __future__ import annotations

import sys
from types import GenericAlias, MappingProxyType, MemberDescriptorType

import _annotations  # type: ignore[import-not-found]
from _repr_guard import shown_once  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = (
    "dataclass field Field FrozenInstanceError InitVar KW_ONLY MISSING fields asdict astuple make_dataclass replace "
    "is_dataclass"
).split()


class FrozenInstanceError(AttributeError):
    pass


class _Marker:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


MISSING: Any = _Marker("MISSING")
KW_ONLY = _Marker("KW_ONLY")
_FACTORY = _Marker("<factory>")
_FIELD, _CLASS_VARIABLE, _INIT_VARIABLE = map(_Marker, ("_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"))
_NO_METADATA: Any = MappingProxyType({})
_OPTIONS = dict(init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False, match_args=True)
_OPTIONS.update(kw_only=False, slots=False, weakref_slot=False)


class InitVar:
    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)


def _describer(names: Iterable[str], separator: str) -> Callable[[object], str]:
    def describe(self: object) -> str:
        return f"{self.__class__.__qualname__}({separator.join([f'{it}={getattr(self, it)!r}' for it in names])})"

    return describe


class Field:
    __slots__ = "name type default default_factory init repr hash compare metadata kw_only _field_type".split()
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self,
        default: Any,
        default_factory: Any,
        init: Any,
        repr: Any,
        hash: Any,
        compare: Any,
        metadata: Any,
        kw_only: Any,
    ) -> None:
        self.name: Any = None
        self.type: Any = None
        self._field_type: Any = None
        self.default, self.default_factory, self.init, self.kw_only = default, default_factory, init, kw_only
        self.repr, self.hash, self.compare = repr, hash, compare
        self.metadata = _NO_METADATA if metadata is None else MappingProxyType(metadata)

    def __repr__(self) -> Any:
        return shown_once(self, _describer(Field.__slots__, ","))

    def __set_name__(self, owner: object, name: str) -> None:
        if tell := getattr(type(self.default), "__set_name__", None):
            tell(self.default, owner, name)


class _DataclassParams:
    def __init__(self, options: dict[str, bool]) -> None:
        self.__dict__.update(options)

    def __repr__(self) -> Any:
        return shown_once(self, _describer(_OPTIONS, ","))


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Field:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only)


def _kind(annotation: Any, cls: type) -> object:
    """Whether an annotation makes a field, or is one of the marks. Of a string, only the first name is looked up."""
    if isinstance(annotation, str):
        path, annotation = annotation.partition("[")[0].split("."), sys.modules.get(cls.__module__)
        for name in path:
            annotation = getattr(annotation, name.strip(), None)
    if annotation is InitVar or type(annotation) is InitVar:
        return _INIT_VARIABLE
    typing = sys.modules.get("typing")
    if typing and (annotation is typing.ClassVar or typing.get_origin(annotation) is typing.ClassVar):
        return _CLASS_VARIABLE
    return KW_ONLY if annotation is KW_ONLY else _FIELD


def _own_fields(cls: Any, kw_only: bool) -> dict[str, Field]:
    found, has_mark, annotations = {}, False, _annotations.of_class(cls)
    for name, annotation in annotations.items():
        kind = _kind(annotation, cls)
        if kind is KW_ONLY:
            if has_mark:
                raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
            has_mark = kw_only = True
            continue
        made = given = getattr(cls, name, MISSING)
        if not isinstance(given, Field):
            made = field(default=MISSING if isinstance(given, MemberDescriptorType) else given)
        elif given.default is not MISSING:
            setattr(cls, name, given.default)
        elif name in vars(cls):
            delattr(cls, name)
        made.name, made.type, made._field_type, found[name] = name, annotation, kind, made
        if kind is not _FIELD and made.default_factory is not MISSING:
            raise TypeError(f"field {name} cannot have a default factory")
        if kind is _CLASS_VARIABLE and made.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
        if kind is _FIELD and type(made.default).__hash__ is None:
            raise ValueError(
                f"mutable default {type(made.default)} for field {name} is not allowed: use default_factory"
            )
        if kind is not _CLASS_VARIABLE and made.kw_only is MISSING:
            made.kw_only = kw_only
    for name, value in vars(cls).items():
        if isinstance(value, Field) and name not in annotations:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return found


def _compile(name: str, parameters: Iterable[str], lines: list[str], scope: dict[str, Any]) -> Any:
    """The methods that programs call most are compiled, and so are as quick as if written by hand."""
    exec(f"def {name}({','.join(parameters)}):\n " + "\n ".join(lines or ["pass"]), scope)
    return scope.pop(name)


def _default(given: Field) -> object:
    return given.default if given.default_factory is MISSING else _FACTORY


def _make_init(cls: Any, members: list[Field], options: Any) -> Any:
    this = "__dataclass_self__" if "self" in cls.__dataclass_fields__ else "self"
    scope: dict[str, Any] = {"__name__": cls.__module__, "__marker": _FACTORY, "__set": object.__setattr__}
    positional, keyword, lines, optional = [this], ["*"], [], None
    for member in members:
        name, default = member.name, _default(member)
        scope[f"__default_{name}"], scope[f"__factory_{name}"] = default, member.default_factory
        if member.init:
            (keyword if member.kw_only else positional).append(
                name if default is MISSING else f"{name}=__default_{name}"
            )
            if not member.kw_only and default is not MISSING:
                optional = name
            elif not member.kw_only and optional:
                raise TypeError(f"non-default argument {name!r} follows default argument {optional!r}")
            value = f"__factory_{name}() if {name} is __marker else {name}" if default is _FACTORY else name
        elif default is _FACTORY or options.slots and default is not MISSING:
            value = f"__factory_{name}()" if default is _FACTORY else f"__default_{name}"
        else:
            continue
        if member._field_type is _FIELD:
            lines.append(f"__set({this},{name!r},{value})" if options.frozen else f"{this}.{name}={value}")
    if hasattr(cls, "__post_init__"):
        lines.append(
            f"{this}.__post_init__({','.join([it.name for it in members if it._field_type is _INIT_VARIABLE])})"
        )
    init = _compile("__init__", positional + keyword if keyword[1:] else positional, lines, scope)
    init.__annotations__ = {member.name: member.type for member in members if member.init} | {"return": None}
    return init


def _tuple_source(owner: str, names: list[str]) -> str:
    return "(" + "".join([f"{owner}.{name}," for name in names]) + ")"


def _make_comparison(name: str, test: str) -> Any:
    lines = [f"if other.__class__ is self.__class__: return {test}", "return NotImplemented"]
    return _compile(name, ("self", "other"), lines, {})


def _add(cls: type, name: str, method: Any, objection: str | None = None) -> None:
    """Adds a method unless the class has it, which is an error if there is an `objection`."""
    if name not in vars(cls):
        if getattr(method, "__name__", None) == name:
            method.__qualname__, method.__module__ = f"{cls.__qualname__}.{name}", cls.__module__
        setattr(cls, name, method)
    elif objection is not None:
        raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{objection}")


def _freeze(cls: Any, names: list[str]) -> None:
    def check(self: object, name: str, action: str) -> Any:
        owner = next(base for base in type(self).__mro__ if vars(base).get("__setattr__") is __setattr__)
        if type(self) is owner or name in names:
            raise FrozenInstanceError(f"cannot {action} field {name!r}")
        return super(owner, self)

    def __setattr__(self: object, name: str, value: object) -> None:
        check(self, name, "assign to").__setattr__(name, value)

    def __delattr__(self: object, name: str) -> None:
        check(self, name, "delete").__delattr__(name)

    _add(cls, "__setattr__", __setattr__, "")
    _add(cls, "__delattr__", __delattr__, "")


def _add_methods(cls: Any, options: Any) -> None:
    members = [it for it in cls.__dataclass_fields__.values() if it._field_type is not _CLASS_VARIABLE]
    stored = fields(cls)
    shown, compared = [it.name for it in stored if it.repr], [it.name for it in stored if it.compare]
    has_hash = "__hash__" in vars(cls) and not (cls.__hash__ is None and "__eq__" in vars(cls))
    describe = _describer(shown, ", ")

    def __repr__(self: object) -> Any:
        return shown_once(self, describe)

    if options.init:
        _add(cls, "__init__", _make_init(cls, members, options))
    if options.repr:
        _add(cls, "__repr__", __repr__)
    if options.eq:
        test = " and ".join([f"self.{name}==other.{name}" for name in compared]) or "True"
        _add(cls, "__eq__", _make_comparison("__eq__", "self is other or " + test))
    for name, sign in (("__lt__", "<"), ("__le__", "<="), ("__gt__", ">"), ("__ge__", ">=")) if options.order else ():
        method = _make_comparison(name, _tuple_source("self", compared) + sign + _tuple_source("other", compared))
        _add(cls, name, method, ". Consider using functools.total_ordering")
    if options.frozen:
        _freeze(cls, [it.name for it in stored])
    if options.unsafe_hash or options.eq and not has_hash:
        method = None
        if options.unsafe_hash or options.frozen:
            hashed = [it.name for it in stored if (it.compare if it.hash is None else it.hash)]
            method = _compile("__hash__", ["self"], [f"return hash({_tuple_source('self', hashed)})"], {})
        if not has_hash and "__hash__" in vars(cls):
            del cls.__hash__
        _add(cls, "__hash__", method, "")
    if options.match_args:
        _add(cls, "__match_args__", tuple([it.name for it in members if it.init and not it.kw_only]))
    _add(cls, "__replace__", _replace)
    if not cls.__doc__:
        cls.__doc__ = _describe(cls, [it for it in members if it.init and options.init])


def _describe(cls: type, parameters: list[Field]) -> str:
    def show(member: Field) -> str:
        kind = member.type
        text = f"{kind.__module__}.{kind.__qualname__}" if isinstance(kind, type) else repr(kind)
        text = f"{member.name}: {text.removeprefix('builtins.').replace('typing.', '')}"
        return text if _default(member) is MISSING else f"{text} = {_default(member)!r}"

    keywords = [show(member) for member in parameters if member.kw_only]
    shown = [show(member) for member in parameters if not member.kw_only] + (keywords and ["*", *keywords])
    return f"{cls.__name__}({', '.join(shown)})"


def _get_state(self: object) -> list[object]:
    return [getattr(self, member.name) for member in fields(self)]


def _set_state(self: object, state: list[object]) -> None:
    for member, value in zip(fields(self), state):  # noqa: B905
        object.__setattr__(self, member.name, value)


def _with_slots(cls: Any, options: Any) -> Any:
    """Slots cannot be added to a class, so this makes it again."""
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited: set[str] = set()
    for base in cls.__mro__[1:-1]:
        slots = vars(base).get("__slots__", ["__weakref__"] if "__weakref__" in vars(base) else ())
        if hasattr(slots, "__next__"):
            raise TypeError(f"Slots of '{base.__name__}' cannot be determined")
        inherited.update([slots] if isinstance(slots, str) else slots)
    names = [member.name for member in fields(cls)]
    body = {name: value for name, value in vars(cls).items() if name not in (*names, "__dict__", "__weakref__")}
    body["__slots__"] = tuple(
        [name for name in names + ["__weakref__"] * options.weakref_slot if name not in inherited]
    )
    remade = type(cls)(cls.__name__, cls.__bases__, body | {"__qualname__": cls.__qualname__})
    if options.frozen:
        _add(remade, "__getstate__", _get_state)
        _add(remade, "__setstate__", _set_state)
    return remade


def _process(cls: Any, options: Any) -> Any:
    members, frozen_bases = {}, []
    for base in cls.__mro__[:0:-1]:
        if hasattr(base, "__dataclass_fields__"):
            members.update(base.__dataclass_fields__)
            frozen_bases.append(base.__dataclass_params__.frozen)
    cls.__dataclass_params__ = options
    members.update(_own_fields(cls, options.kw_only))
    if any(frozen_bases) and not options.frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if options.frozen and not all(frozen_bases):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    if options.weakref_slot and not options.slots:
        raise TypeError("weakref_slot is True but slots is False")
    cls.__dataclass_fields__ = members
    _add_methods(cls, options)
    cls = _with_slots(cls, options) if options.slots else cls
    return sys.modules["abc"].update_abstractmethods(cls) if "abc" in sys.modules else cls


def dataclass(cls: Any = None, /, **options: bool) -> Any:
    for name in options:
        if name not in _OPTIONS:
            raise TypeError(f"dataclass() got an unexpected keyword argument {name!r}")

    def decorate(cls: Any) -> Any:
        return _process(cls, _DataclassParams(_OPTIONS | options))

    return decorate if cls is None else decorate(cls)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    members = getattr(class_or_instance, "__dataclass_fields__", None)
    if members is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([member for member in members.values() if member._field_type is _FIELD])


def is_dataclass(obj: object) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def _require_instance(obj: object, function: str) -> None:
    if not is_dataclass(type(obj)):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _unpack(obj: Any, gather: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """A deep copy, in which each dataclass is what `gather` makes of its names and values."""
    kind = type(obj)
    if obj is None or kind in (int, str, float, bool, bytes):
        return obj
    if is_dataclass(kind):
        return gather([(member.name, _unpack(getattr(obj, member.name), gather)) for member in fields(obj)])
    if isinstance(obj, (list, tuple)):
        items = [_unpack(item, gather) for item in obj]
        return kind(*items) if isinstance(obj, tuple) and hasattr(obj, "_fields") else kind(items)
    if isinstance(obj, dict):
        pairs = [(_unpack(key, gather), _unpack(value, gather)) for key, value in obj.items()]
        factory = getattr(obj, "default_factory", MISSING)
        return kind(pairs) if factory is MISSING else kind(factory, pairs)
    from copy import deepcopy

    return deepcopy(obj)


def asdict(obj: object, *, dict_factory: Any = dict) -> Any:
    _require_instance(obj, "asdict")
    return _unpack(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Any = tuple) -> Any:
    _require_instance(obj, "astuple")
    return _unpack(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def _replace(self: Any, /, **changes: object) -> Any:
    for name, member in self.__dataclass_fields__.items():
        if member._field_type is _CLASS_VARIABLE:
            continue
        if not member.init and name in changes:
            raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        if member.init and name not in changes:
            if member._field_type is _INIT_VARIABLE and member.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(self, name)
    return self.__class__(**changes)


def replace(obj: object, /, **changes: object) -> Any:
    _require_instance(obj, "replace")
    return _replace(obj, **changes)


def make_dataclass(
    cls_name: str,
    fields: Any,
    *,
    bases: tuple[type, ...] = (),
    namespace: Any = None,
    module: Any = None,
    **options: bool,
) -> Any:
    from collections._named_tuple import _KEYWORDS  # type: ignore[import-not-found]
    from types import new_class

    annotations: dict[str, object] = {}
    body = dict(namespace or (), __annotations__=annotations)
    for item in fields:
        if not isinstance(item, str) and len(item) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, kind, *default = (item, "typing.Any") if isinstance(item, str) else item
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if f" {name} " in _KEYWORDS:
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in annotations:
            raise TypeError(f"Field name duplicated: {name!r}")
        annotations[name] = kind
        if default:
            body[name] = default[0]
    body["__module__"] = module or sys._getframe(1).f_globals.get("__name__", "__main__")
    return dataclass(new_class(cls_name, bases, {}, lambda space: space.update(body)), **options)
