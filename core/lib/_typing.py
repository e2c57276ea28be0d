"""The part of `typing` that the language needs: `Generic`, `Union`, and what subscripting them gives."""

from __future__ import annotations

import sys

from _typing_variables import (  # type: ignore[import-not-found]
    ForwardRef,
    ParamSpec,
    TypeAliasType,
    TypeVar,
    TypeVarTuple,
    _NativeAlias,
    _Operand,
    _Parameter,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

    from _typing_variables import Lazy

# The classes below take this as their module, since that is where programs find them.
__name__ = "typing"

_NativeUnion: Any = type(int | str)
# A board has little memory to spare.
_MOST_SUBSCRIPTS = 512 if sys.maxsize >> 32 else 4
_subscripts: dict[object, object] = {}


def _remembered(make: Callable[[Any, Any], object]) -> Any:
    """A method for subscripts that keeps what `make` gives. Equal keys are kept apart if their `kinds` differ."""

    def subscript(owner: object, key: object, kinds: object = None) -> object:
        try:
            made = _subscripts.get((owner, key, kinds))
        except TypeError:
            return make(owner, key)
        if made is None:
            if len(_subscripts) >= _MOST_SUBSCRIPTS:
                _subscripts.clear()
            made = _subscripts[owner, key, kinds] = make(owner, key)
        return made

    return subscript


def _substitution() -> Any:
    """A module that most programs never need."""
    return __import__("_typing_substitution")


class _Subscripted(_Operand):  # type: ignore[misc]
    """What stands for a type in annotations, but is not a class."""

    __slots__ = ()

    def __instancecheck__(self, instance: object) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


class _SpecialForm(_Subscripted):
    """Such as `Union`. It has a function that makes its subscripts, if it takes any."""

    __slots__ = "__name__", "_subscript"
    __iter__ = None

    def __init__(self, name: str, subscript: Callable[[Any, Any], object] | None = None) -> None:
        self.__name__, self._subscript = name, subscript

    def __getattr__(self, name: str) -> Any:
        return self.__name__ if name in ("__qualname__", "_name") else object.__getattribute__(self, name)

    @_remembered
    def __getitem__(self, key: object) -> Any:
        if not self._subscript:
            raise TypeError(f"{self} is not subscriptable")
        return self._subscript(self, key)

    def __repr__(self) -> str:
        return "typing." + self.__name__

    def __reduce__(self) -> str:
        return self.__name__

    def __mro_entries__(self, bases: object) -> NoReturn:
        raise TypeError(f"Cannot subclass {self!r}")

    def __call__(self, *args: object, **keywords: object) -> NoReturn:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __instancecheck__(self, instance: object) -> NoReturn:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: type) -> NoReturn:
        raise TypeError(f"{self} cannot be used with issubclass()")


def _as_tuple(key: object) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def _declares_variables(cls: type) -> bool:
    return cls.__module__ == __name__ and cls.__name__ in ("Generic", "Protocol")


def _convert(argument: object) -> Any:
    return type(None) if argument is None else ForwardRef(argument) if isinstance(argument, str) else argument


def _as_type(argument: Any, complaint: str) -> Any:
    if type(argument) is tuple:
        raise TypeError(f"{complaint} Got {argument!r:.100}.")
    if isinstance(argument, _GenericAlias) and argument._is("ClassVar", "Final", "Generic", "Protocol"):
        raise TypeError(f"{argument} is not valid as type argument")
    is_form = isinstance(argument, _SpecialForm) and argument._subscript and argument._name != "Final"
    if is_form or isinstance(argument, type) and _declares_variables(argument):
        raise TypeError(f"Plain {argument} is not valid as type argument")
    return _convert(argument)


def _show(argument: Any) -> str:
    if isinstance(argument, (tuple, list)):
        return f"[{', '.join(map(_show, argument))}]"
    if isinstance(argument, type):
        return f"{argument.__module__}.{argument.__qualname__}".removeprefix("builtins.")
    return "..." if argument is ... else argument.__name__ if type(argument) is type(_show) else repr(argument)


class _Alias(_Subscripted):
    """Acts as its origin does. It has a name if `typing` gives the origin one of its own, as `List`."""

    __origin__: Any
    _name: str | None

    def _is(self, *names: str) -> bool:
        return self.__origin__.__module__ == __name__ and self.__origin__.__name__ in names

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") and name.endswith("__"):
            super().__setattr__(name, value)
        else:
            setattr(self.__origin__, name, value)

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *[name for name in dir(self.__origin__) if not name.startswith("__")]})

    def __call__(self, *args: object, **keywords: object) -> object:
        if self._name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type"):
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        made = self.__origin__(*args, **keywords)
        try:
            made.__orig_class__ = self
        except Exception:
            pass
        return made

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[object, ...]:
        origin = self.__origin__
        if isinstance(origin, _SpecialForm):
            raise TypeError(f"Cannot subclass {self!r}")
        later = bases[[base is self for base in bases].index(True) + 1 :]
        is_provided = any(
            isinstance(base, _Alias)
            or isinstance(parent := getattr(base, "__origin__", base), type)
            and issubclass(parent, Generic)
            for base in later
        )
        if origin is Generic:
            is_protocol = any(vars(base).get("_is_protocol") for base in bases if isinstance(base, type))
            return () if is_provided or is_protocol else (origin,)
        own = () if self._name and origin in bases else (origin,)
        return (*own, Generic) if self._name and not is_provided else own


class _GenericAlias(_Alias):
    __args__: tuple[Any, ...]
    __parameters__: tuple[Any, ...]

    def __init__(self, origin: object, arguments: object, name: str | None = None) -> None:
        arguments = _as_tuple(arguments)
        self.__dict__.update(
            __origin__=origin, __args__=arguments, __parameters__=_parameters_of(arguments), _name=name
        )
        if not name:
            self.__module__ = origin.__module__

    def copy_with(self, arguments: tuple[object, ...]) -> Any:
        return type(self)(self.__origin__, arguments, self._name)

    def _key(self) -> object:
        return self.__args__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _GenericAlias):
            return NotImplemented
        return bool(self.__origin__ == other.__origin__ and self._key() == other._key())

    def __hash__(self) -> int:
        return hash((self.__origin__, self._key()))

    def __getitem__(self, key: object) -> Any:
        if self._is("Generic", "Protocol"):
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        return self.copy_with(_substitution()._substitute(self, key))

    def __iter__(self) -> Iterator[object]:
        yield Unpack[self]

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.__origin__, self.__args__, self._name)

    def __repr__(self) -> str:
        title = "typing." + self._name if self._name else _show(self.__origin__)
        return title + (_show(self.__args__) if self.__args__ else "[()]")


class _UnionGenericAlias(_GenericAlias):
    __iter__: Any = None

    def copy_with(self, arguments: tuple[object, ...]) -> Any:
        return Union[arguments]

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, (_UnionGenericAlias, _NativeUnion)):
            return NotImplemented
        return len(self.__args__) == len(other.__args__) and all(member in other.__args__ for member in self.__args__)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __repr__(self) -> str:
        others = [member for member in self.__args__ if member is not type(None)]
        return "typing.Optional" + _show(others) if self._name else super().__repr__()

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self.__args__)


def _unite(form: object, key: object) -> object:
    members: list[object] = []
    for given in _as_tuple(key):
        given = _as_type(given, "Union[arg, ...]: each arg must be a type.")
        parts = given.__args__ if isinstance(given, (_UnionGenericAlias, _NativeUnion)) else (given,)
        members += [part for part in parts if part not in members]
    if not members:
        raise TypeError("Cannot take a Union of no types.")
    name = "Optional" if len(members) == 2 and type(None) in members else None
    return _UnionGenericAlias(form, tuple(members), name) if members[1:] else members[0]


def _wrap_one(form: object, key: object) -> object:
    return _GenericAlias(form, (_as_type(key, f"{form} accepts only single type."),))


Union = _SpecialForm("Union", _unite)
Unpack = _SpecialForm("Unpack", _wrap_one)


def _starred(argument: Any) -> Any:
    """`X`, if this is `*X`."""
    if isinstance(argument, _GenericAlias) and argument.__origin__ is Unpack:
        return argument.__args__[0]
    if isinstance(argument, _NativeAlias) and argument.__unpacked__:
        return _NativeAlias(argument.__origin__, argument.__args__)
    return None


def _unpacked(variables: tuple[object, ...]) -> tuple[object, ...]:
    return tuple([Unpack[it] if isinstance(it, TypeVarTuple) else it for it in variables])


class Generic:
    __slots__ = ()
    _is_protocol = False

    @_remembered
    def __class_getitem__(cls: Any, key: object) -> object:
        arguments = tuple(map(_convert, _as_tuple(key)))
        if _declares_variables(cls):
            variables = [_starred(argument) or argument for argument in arguments]
            if not arguments:
                raise TypeError(f"Parameter list to {cls.__qualname__}[...] cannot be empty")
            if not all(isinstance(it, _Parameter) for it in variables) or _unpacked(tuple(variables)) != arguments:
                wanted = "type variables or parameter specification variables"
                raise TypeError(f"Parameters to {cls.__name__}[...] must all be {wanted}.")
            if len(set(variables)) < len(variables):
                raise TypeError(f"Parameters to {cls.__name__}[...] must all be unique")
            for earlier, variable in zip(variables, variables[1:]):  # noqa: B905
                if isinstance(earlier, TypeVarTuple) and isinstance(variable, TypeVar) and variable.has_default():
                    raise TypeError("Type parameter with a default follows TypeVarTuple")
                if earlier.has_default() and not variable.has_default():
                    raise TypeError(
                        f"Type parameter {variable!r} without a default follows type parameter with a default"
                    )
            return _GenericAlias(cls, arguments)
        values = _substitution()._bind(cls, arguments).values()
        return _GenericAlias(cls, tuple([item for items in values for item in items]))

    def __init_subclass__(cls: Any, *args: object, **keywords: object) -> None:
        super().__init_subclass__(*args, **keywords)
        bases = vars(cls).get("__orig_bases__", cls.__bases__)
        if Generic in bases and cls.__module__ != __name__ and not hasattr(cls, "__total__"):
            raise TypeError("Cannot inherit from plain Generic")
        used = _parameters_of(bases)
        declared = [
            base.__parameters__ for base in bases if isinstance(base, _GenericAlias) and base.__origin__ is Generic
        ]
        if declared[1:]:
            raise TypeError("Cannot inherit from Generic[...] multiple times.")
        if declared and (missing := [variable for variable in used if variable not in declared[0]]):
            raise TypeError(
                f"Some type variables ({_show(missing)[1:-1]}) are not listed in Generic{_show(declared[0])}"
            )
        cls.__parameters__ = declared[0] if declared else used


def _variables_in(argument: Any) -> Any:
    if isinstance(argument, _Parameter):
        return (argument,)
    if isinstance(argument, (tuple, list)):
        return _parameters_of(tuple(argument))
    inner = () if isinstance(argument, (type, TypeAliasType)) else getattr(argument, "__parameters__", ())
    return inner if isinstance(inner, tuple) else ()


def _parameters_of(arguments: tuple[object, ...]) -> tuple[Any, ...]:
    """The `__parameters__` of an alias or a union."""
    return tuple({variable: None for argument in arguments for variable in _variables_in(argument)})


def _is_signature(argument: object) -> bool:
    """Whether this can stand for a `ParamSpec`."""
    is_concatenation = isinstance(argument, _GenericAlias) and argument._is("Concatenate")
    return is_concatenation or argument is ... or isinstance(argument, (tuple, list, ParamSpec))


def _flattened(arguments: Any) -> tuple[object, ...]:
    """How `Callable` keeps its arguments: the parameters and the result in one tuple."""
    return tuple([item for given in arguments for item in (given if isinstance(given, (list, tuple)) else (given,))])


def _signature(arguments: tuple[object, ...]) -> tuple[object, ...]:
    """The reverse of that."""
    return arguments if len(arguments) == 2 and _is_signature(arguments[0]) else (list(arguments[:-1]), arguments[-1])


class _NativeCallable(_NativeAlias):  # type: ignore[misc]
    """What subscripting `collections.abc.Callable` gives."""

    __slots__ = ()

    def __new__(cls, origin: type, key: Any) -> Any:
        if not isinstance(key, tuple) or len(key) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        if not _is_signature(key[0]):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {key[0]}")
        return super().__new__(cls, origin, _flattened(key))

    def __getitem__(self, key: object) -> Any:
        return _NativeCallable(self.__origin__, _signature(_flattened(_substitution()._substitute(self, key))))

    def __reduce__(self) -> tuple[object, ...]:
        return _NativeCallable, (self.__origin__, _signature(self.__args__))

    def __repr__(self) -> str:
        return _show(self.__origin__) + _show(_signature(self.__args__))


def _type_parameter(kind: int, name: str, bound: Lazy, default: Lazy) -> _Parameter:
    parameter = (TypeVar, TypeVarTuple, ParamSpec, TypeVar)[kind](name, infer_variance=True, _module=__name__)
    parameter._defer("__constraints__" if kind == 3 else "__bound__", bound)
    parameter._defer("__default__", default)
    return parameter


def _type_alias(name: str, parameters: tuple[object, ...], value: Lazy) -> TypeAliasType:
    alias = TypeAliasType(name, None, type_params=parameters, _module=value.__module__)
    alias._defer("__value__", value)
    return alias


def _generic_base(parameters: tuple[object, ...]) -> object:
    return _GenericAlias(Generic, _unpacked(parameters))
