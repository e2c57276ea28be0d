"""Enumerations: the metaclass that makes them, and the plain kinds."""

from __future__ import annotations

import builtins
import sys
from types import MappingProxyType

from _enum_body import (  # type: ignore[import-not-found]  # noqa: F401
    _NOTHING,
    EnumDict,
    _is_descriptor,
    auto,
    member,
    nonmember,
    property,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = (
    "EnumType EnumMeta EnumDict Enum IntEnum StrEnum Flag IntFlag ReprEnum auto unique property verify member "
    "nonmember FlagBoundary STRICT CONFORM EJECT KEEP global_flag_repr global_enum_repr global_str global_enum "
    "EnumCheck CONTINUOUS NAMED_FLAGS UNIQUE pickle_by_global_name pickle_by_enum_name"
).split()

_ABOUT_FLAGS = "CONFORM EJECT Flag FlagBoundary IntFlag KEEP STRICT bin show_flag_values"
# These stand for the classes until they exist.
_Enum: Any = None
_Flag: Any = ()
_ReprEnum: Any = None


def _parent(name: str, bases: tuple[Any, ...]) -> Any:
    """The enumeration that a new one extends."""
    for base in bases:
        for ancestor in base.__mro__:
            if isinstance(ancestor, EnumType) and ancestor._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {ancestor!r}")
    if bases and not isinstance(bases[-1], EnumType):
        raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
    return bases[-1] if bases else None


def _data_type(name: str, bases: tuple[Any, ...]) -> Any:
    """The class that the members are besides, which is the one base that makes instances."""
    found = set()
    for base in bases:
        nearest = None
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                if ancestor._member_type_ is not object:
                    found.add(ancestor._member_type_)
                    break
                continue
            nearest = nearest or ancestor
            if "__new__" in ancestor.__dict__ or "__dataclass_fields__" in ancestor.__dict__:
                found.add(nearest)
                break
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {found!r}")
    return found.pop() if found else object


def _show_fields(self: Any) -> str:
    fields = self.__dataclass_fields__.items()
    return ", ".join([f"{name}={getattr(self, name)!r}" for name, field in fields if field.repr])


def _value_repr(bases: tuple[Any, ...]) -> Any:
    for base in bases:
        for ancestor in base.__mro__[:-1]:
            own = ancestor.__dict__
            if isinstance(ancestor, EnumType):
                return own["_value_repr_"]
            if "__repr__" in own:
                return _show_fields if getattr(own.get("__dataclass_params__"), "repr", False) else own["__repr__"]
    return None


def _member_maker(body: EnumDict, data_type: Any, parent: Any) -> Any:
    """The `__new__` that makes the members. That of a finished enumeration only looks them up."""
    makers = [body.get("__new__")]
    makers += [getattr(owner, name, None) for name in ("__new_member__", "__new__") for owner in (data_type, parent)]
    useless = (None, object.__new__, _Enum and _Enum.__new__) if parent else makers
    return next((maker for maker in makers if maker not in useless), object.__new__)


class _Members:
    """Makes the members when the class is made, so that `__init_subclass__` sees them."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.error: BaseException | None = None

    def __set_name__(self, cls: Any, own_name: str) -> None:
        try:
            for name, value in self.values.items():
                _define(cls, name, value)
        except Exception as error:
            self.error = error
            raise
        delattr(cls, own_name)


def _define(cls: Any, name: str, value: Any) -> None:
    data_type, make = cls._member_type_, cls._new_member_
    arguments = value if isinstance(value, tuple) else (value,)
    arguments = (arguments,) if data_type is tuple else arguments
    made = make(cls) if make is object.__new__ else make(cls, *arguments)
    if not hasattr(made, "_value_"):
        try:
            made._value_ = value if data_type is object else data_type(*arguments)
        except Exception as error:
            raise TypeError("_value_ not set in __new__, unable to create it") from error
    value = made._value_
    made._name_, made.__objclass__ = name, cls
    made.__init__(*arguments)
    made._sort_order_ = len(cls._member_names_)
    is_flag = issubclass(cls, _Flag) and isinstance(value, int)
    earlier = _find(cls, value)
    if earlier is None and (not issubclass(cls, _Flag) or is_flag and value > 0 and not value & value - 1):
        cls._member_names_.append(name)
    made = made if earlier is None else earlier
    cls._add_member_(name, made)
    if earlier is None:
        made._add_value_alias_(value)
    if is_flag:
        cls._flag_mask_ |= value
        cls._singles_mask_ |= value if name in cls._member_names_[-1:] else 0
        cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1


def _find(cls: Any, value: object) -> Any:
    """The member that has a value, or `None`."""
    try:
        found = cls._value2member_map_.get(value)
        pairs = cls._unhashable_ if found is None else ()
    except TypeError:
        found, pairs = None, [*cls._unhashable_, *cls._value2member_map_.items()]
    for known, owner in pairs:
        if known == value:
            return owner
    return found


def _check_order(cls: Any, order: Any) -> None:
    order = order.replace(",", " ").split() if isinstance(order, str) else order
    order = [name for name in order if name in cls._member_names_ or name not in cls._member_map_]
    if order != cls._member_names_:
        raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {order!r}")


def _inherit_text(cls: Any, body: EnumDict, bases: tuple[Any, ...]) -> None:
    """Sees that members show as the enumeration's, though the data type comes first among the bases."""
    data_type = cls._member_type_
    if _ReprEnum in bases:
        if data_type is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        as_str = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
        for name, method in ("__format__", data_type.__format__), ("__str__", as_str):
            setattr(cls, name, body.setdefault(name, method))
    is_mixed = data_type is not object or len(bases) > 1
    for name in ("__repr__", "__str__", "__format__", "__reduce_ex__") if is_mixed else ():
        if name not in body and getattr(cls, name) in (getattr(data_type, name), getattr(object, name)):
            setattr(cls, name, getattr(bases[-1], name))
    if issubclass(cls, _Flag):
        for name in "__or__ __and__ __xor__ __ror__ __rand__ __rxor__ __invert__".split():
            if name not in body:
                setattr(cls, name, getattr(_Flag, name))


class EnumType(type):
    _member_names_: list[str]
    _member_map_: dict[str, Any]
    _member_type_: Any

    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[type, ...], /, **keywords: Any) -> EnumDict:
        body = EnumDict(name)
        if (parent := _parent(name, bases)) is not None:
            body["_generate_next_value_"] = parent._generate_next_value_
        return body

    def __new__(mcls, name: str, bases: tuple[type, ...], body: Any, *, boundary: Any = None, **keywords: Any) -> Any:
        for ignored in body.pop("_ignore_", ()):
            body.pop(ignored, None)
        if invalid := [key for key in body._members if key in ("mro", "")]:
            raise ValueError(f"invalid enum member name(s) {','.join(map(repr, invalid))}")
        parent, data_type = _parent(name, bases), _data_type(name, bases)
        namespace, maker = dict(body), _member_maker(body, data_type, parent)
        members, order = _Members({key: namespace.pop(key) for key in body._members}), namespace.pop("_order_", None)
        if type(count := namespace.get("_generate_next_value_")) is type(_find):
            namespace["_generate_next_value_"] = staticmethod(count)
        namespace.update(_member_names_=[], _member_map_={}, _value2member_map_={}, _unhashable_=[])
        namespace.update(_member_type_=data_type, _new_member_=maker, _value_repr_=_value_repr(bases), _unmade_=members)
        if any(issubclass(base, _Flag) for base in bases):
            namespace.update(_flag_mask_=0, _singles_mask_=0, _all_bits_=0)
            namespace["_boundary_"] = boundary or getattr(parent, "_boundary_", None)
        try:
            cls: Any = super().__new__(mcls, name, bases, namespace, **keywords)
        except Exception as error:
            if error is members.error:
                del error.__notes__[-1]
                if not error.__notes__:
                    del error.__notes__
            raise
        if parent is not None:
            _inherit_text(cls, body, bases)
            if "__new__" in body:
                cls.__new_member__ = maker
            if cls.__new__ is not _Enum.__new__:
                cls.__new__ = _Enum.__new__
        if order is not None:
            _check_order(cls, order)
        return cls

    def __call__(cls: Any, value: Any, names: Any = _NOTHING, *values: Any, **options: Any) -> Any:
        if cls._member_map_:
            return cls.__new__(cls, value if names is _NOTHING else (value, names, *values))
        if names is _NOTHING and options.get("type") is None:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        if options.get("module") is None:
            options["module"] = sys._getframe(1).f_globals.get("__name__")
        return cls._create_(value, None if names is _NOTHING else names, **options)

    def _create_(
        cls: Any,
        name: str,
        names: Any,
        *,
        module: Any,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
        boundary: Any = None,
    ) -> Any:
        bases, maker = (cls,) if type is None else (type, cls), cls.__class__
        body = maker.__prepare__(name, bases)
        names = names.replace(",", " ").split() if isinstance(names, str) else names or ()
        for index, item in enumerate(names):
            if not isinstance(item, str):
                item, value = item
            elif isinstance(names, (list, tuple)):
                value = cls._generate_next_value_(item, start, index, body._values[:])
            else:
                value = names[item]
            body[item] = value
        body.update({"__module__": module, "__qualname__": qualname or name})
        return maker.__new__(maker, name, bases, body, boundary=boundary)

    def _add_member_(cls, name: str, added: Any) -> None:
        if cls._member_map_.get(name, added) is not added:
            raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
        inherited = next((base.__dict__[name] for base in cls.__mro__[1:] if name in base.__dict__), None)
        entry = added
        if _is_descriptor(inherited):
            is_property = isinstance(inherited, builtins.property)
            methods = ("fget", "fset", "fdel") if is_property else ("__get__", "__set__", "__delete__")
            entry = property(*[getattr(inherited, method, None) for method in methods])
            entry.member = added
            entry.__set_name__(cls, name)
        super().__setattr__(name, entry)
        cls._member_map_[name] = added

    @builtins.property
    def __members__(cls) -> Any:
        return MappingProxyType(cls._member_map_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or _find(cls, value) is not None

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator[Any]:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> Iterator[Any]:
        return (cls._member_map_[name] for name in reversed(cls._member_names_))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, _Flag) else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __dir__(cls: Any) -> list[str]:
        names = "__class__ __contains__ __doc__ __getitem__ __iter__ __len__ __members__ __module__ __name__".split()
        names += ["__qualname__", "__init_subclass__", *cls._member_names_]
        names += [] if cls._new_member_ is object.__new__ else ["__new__"]
        return sorted({*names, *([] if cls._member_type_ is object else dir(cls._member_type_))})


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    _name_: Any
    _value_: Any

    def __new__(cls: Any, value: Any) -> Any:
        found = value if type(value) is cls else _find(cls, value)
        if found is not None:
            return found
        if "_unmade_" in vars(cls) and not cls._member_map_:
            raise TypeError("do not use `super().__new__; call the appropriate __new__ directly")
        if not cls._member_map_:
            raise TypeError(f"{cls!r} has no members defined")
        try:
            found = cls._missing_(value)
        except ValueError:
            raise
        except Exception as error:
            error.__context__ = _invalid(cls, value)
            raise
        if isinstance(found, cls) or isinstance(found, int) and getattr(cls, "_boundary_", None) == "eject":
            return found
        if found is None:
            raise _invalid(cls, value)
        wrong = TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")
        wrong.__context__ = _invalid(cls, value)
        raise wrong

    def __init__(self, *args: object, **keywords: object) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        try:
            last = max(last_values, default=start - 1)
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return last + 1
        except TypeError:
            raise TypeError(f"unable to increment {last!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def _add_alias_(self, name: str) -> None:
        type(self)._add_member_(name, self)

    def _add_value_alias_(self: Any, value: object) -> None:
        owner = _find(type(self), value)
        if owner is not None and owner is not self:
            raise ValueError(f"{value!r} is already bound: {owner!r}")
        try:
            self._value2member_map_[value] = self
        except TypeError:
            self._unhashable_.append((value, self))

    @property  # type: ignore[untyped-decorator]
    def name(self) -> Any:
        return self._name_

    @property  # type: ignore[untyped-decorator]
    def value(self) -> Any:
        return self._value_

    def __repr__(self: Any) -> str:
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{type(self).__name__}{name}: {(type(self)._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return type(self).__name__ + (f"({self._value_!r})" if self._name_ is None else f".{self._name_}")

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __dir__(self: Any) -> list[str]:
        names = {name for owner in (self, *type(self).__mro__) for name in vars(owner) if name[0] != "_"}
        names |= set(() if self._member_type_ is object else object.__dir__(self))
        hidden = {name for name in self._member_map_ if not isinstance(vars(type(self)).get(name), property)}
        return sorted(names - hidden | {"__class__", "__doc__", "__eq__", "__hash__", "__module__"})

    def __hash__(self) -> int:
        return hash(self._name_)

    def __reduce_ex__(self, protocol: object) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self


def _invalid(cls: type, value: object) -> ValueError:
    return ValueError(f"{value!r} is not a valid {cls.__qualname__}")


_Enum = Enum


class ReprEnum(Enum):
    """Leaves `str` and `format` to the data type."""


_ReprEnum = ReprEnum


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    def __new__(cls, *values: Any) -> Any:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        for role, value in zip(("encoding", "errors"), values[1:]):  # noqa: B905
            if not isinstance(value, str):
                raise TypeError(f"{role} must be a string, not {value!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        made = str.__new__(cls, *values)
        made._value_ = str(*values)
        return made

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def _aliases(enumeration: Any) -> str:
    pairs = enumeration.__members__.items()
    return ", ".join([f"{name} -> {found._name_}" for name, found in pairs if name != found._name_])


def unique(enumeration: Any) -> Any:
    if aliases := _aliases(enumeration):
        raise ValueError(f"duplicate values found in {enumeration!r}: {aliases}")
    return enumeration


def __getattr__(name: str) -> object:
    """Loads the rest only for the programs that ask, since it takes RAM."""
    if name in _ABOUT_FLAGS.split():
        return getattr(__import__("_enum_flags"), name)
    if name not in __all__:
        raise AttributeError(f"module 'enum' has no attribute {name!r}")
    return getattr(__import__("_enum_tools"), name)
