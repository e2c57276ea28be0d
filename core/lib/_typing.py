"""The part of `typing` that the language needs: type parameters, `Generic`, and what subscripting them gives."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

    Lazy = Callable[[], object] | None

# The classes below take this as their module, since that is where programs find them.
__name__ = "typing"

_NativeAlias: Any = type(list[int])
_NativeUnion: Any = type(int | str)


def _caller() -> Any:
    """The module that called the caller. What the compiler calls avoids this, since a build may lack frames."""
    return sys._getframe(2).f_globals.get("__name__")


class NoDefaultType:
    __slots__ = ()

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = NoDefaultType()


class _Operand:
    """What `|` makes a union of."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__ and issubclass(cls, (_Named, _Component)):
            raise TypeError(f"type 'typing.{cls.__mro__[1].__name__}' is not an acceptable base type")
        if cls.__module__ != __name__:
            raise TypeError("Cannot subclass special typing classes")

    def __or__(self, other: object) -> Any:
        return Union[self, other]

    def __ror__(self, other: object) -> Any:
        return Union[other, self]

    def __mro_entries__(self, bases: tuple[object, ...]) -> tuple[object, ...]:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class _Named(_Operand):
    """Has a name, and attributes that a function works out when they are first asked for."""

    __name__: str
    _pending: dict[str, Any]

    def __init__(self, name: str, module: str | None, **attributes: object) -> None:
        if not isinstance(name, str):
            raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
        self.__dict__.update(attributes, __name__=name, __module__=module, _pending={})

    def _defer(self, attribute: str, evaluate: Lazy) -> None:
        if evaluate:
            del self.__dict__[attribute]
            self._pending[attribute] = evaluate

    def __getattr__(self, attribute: str) -> Any:
        evaluate = self.__dict__.get("_pending", {}).get(attribute)
        if not evaluate:
            return object.__getattribute__(self, attribute)
        value = self.__dict__[attribute] = evaluate()
        return value

    def __repr__(self) -> str:
        return self.__name__

    def __reduce__(self) -> str:
        return self.__name__


class _Parameter(_Named):
    def __init__(
        self,
        name: str,
        *constraints: object,
        bound: object = None,
        default: object = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
        _module: Any = NoDefault,
    ) -> None:
        super().__init__(name, _caller() if _module is NoDefault else _module, __default__=default)
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if infer_variance and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self.__constraints__ = constraints
        self.__bound__ = None if bound is None else _as_type(bound, "Bound must be a type.")
        self.__covariant__, self.__contravariant__ = bool(covariant), bool(contravariant)
        self.__infer_variance__ = bool(infer_variance)

    def has_default(self) -> bool:
        return "__default__" in self._pending or self.__default__ is not NoDefault

    def __repr__(self) -> str:
        sign = "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return self.__name__ if self.__infer_variance__ or type(self) is TypeVarTuple else sign + self.__name__


class TypeVar(_Parameter):
    pass


class TypeVarTuple(_Parameter):
    def __iter__(self) -> Iterator[object]:
        yield Unpack[self]


class _Component(_Operand):
    def __init__(self, origin: ParamSpec) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.{type(self).__name__[9:].lower()}"

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other.__origin__ is self.__origin__

    def __hash__(self) -> int:
        return hash(self.__origin__)


class ParamSpecArgs(_Component):
    pass


class ParamSpecKwargs(_Component):
    pass


class ParamSpec(_Parameter):
    @property
    def args(self) -> object:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> object:
        return ParamSpecKwargs(self)


class TypeAliasType(_Named):
    def __init__(
        self, name: str, value: object, *, type_params: tuple[object, ...] = (), _module: Any = NoDefault
    ) -> None:
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        parameters = _unpacked(type_params)
        module = _caller() if _module is NoDefault else _module
        super().__init__(name, module, __value__=value, __type_params__=type_params, __parameters__=parameters)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"attribute '{name}' of 'typing.TypeAliasType' objects is not writable")

    __delattr__ = __setattr__

    def __getitem__(self, arguments: object) -> object:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return _NativeAlias(self, arguments)


class ForwardRef(_Operand):
    def __init__(self, arg: str, is_argument: bool = True, module: Any = None, *, is_class: bool = False) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__forward_arg__, self.__forward_module__ = arg, module

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, ForwardRef) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)

    def __repr__(self) -> str:
        module = self.__forward_module__
        return f"ForwardRef({self.__forward_arg__!r}{'' if module is None else f', module={module!r}'})"


class _Subscripted(_Operand):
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
        return self.copy_with(_substitute(self, key))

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
        return _GenericAlias(cls, tuple([item for items in _bind(cls, arguments).values() for item in items]))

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


def _bind(owner: Any, given: tuple[Any, ...]) -> dict[object, tuple[Any, ...]]:
    """The arguments that each of `owner`'s type variables gets."""
    variables = owner.__parameters__
    if not variables:
        raise TypeError(f"{owner!r} is not a generic class")
    if len(variables) == 1 and isinstance(variables[0], ParamSpec) and not (given and _is_signature(given[0])):
        given = (given,) if given or not variables[0].has_default() else ()
    if sum(isinstance(variable, TypeVarTuple) for variable in variables) > 1:
        raise TypeError(f"More than one TypeVarTuple parameter in {owner}")
    values, rest = {}, given
    for position, variable in enumerate(variables):
        is_variadic = isinstance(variable, TypeVarTuple)
        count = max(len(rest) - len(variables) + position + 1, 0) if is_variadic else 1
        chosen, rest = rest[:count], rest[count:]
        if not chosen and variable.has_default():
            chosen = _spread((variable.__default__,))
        if not (chosen or is_variadic):
            raise TypeError(f"Too few arguments for {owner!r}; actual {len(given)}, expected at least {position + 1}")
        if isinstance(variable, ParamSpec):
            if not _is_signature(chosen[0]):
                raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {chosen[0]}")
            chosen = (tuple(map(_convert, chosen[0])),) if isinstance(chosen[0], list) else chosen
        values[variable] = chosen
    if rest:
        raise TypeError(f"Too many arguments for {owner!r}; actual {len(given)}, expected {len(variables)}")
    return values


def _replace(arguments: Any, values: dict[object, tuple[Any, ...]]) -> tuple[object, ...]:
    replaced: list[object] = []
    for argument in arguments:
        chosen = tuple([value for variable in _variables_in(argument) for value in values[variable]])
        if isinstance(argument, TypeVar):
            if _starred(chosen[0]) is not None:
                raise TypeError(f"{chosen[0]} is not valid as type argument")
            replaced.append(_as_type(chosen[0], "Parameters to generic types must be types."))
        elif isinstance(_starred(argument) or argument, _Parameter):
            replaced += chosen
        elif isinstance(argument, (tuple, list)):
            replaced.append(type(argument)(_replace(argument, values)))
        else:
            replaced.append(argument[chosen] if _variables_in(argument) else argument)
    return tuple(replaced)


def _spread(arguments: tuple[object, ...]) -> tuple[object, ...]:
    """Puts `X, Y` in place of `*tuple[X, Y]`."""
    given: list[object] = []
    for argument in arguments:
        inner = _starred(argument)
        is_fixed = getattr(inner, "__origin__", None) is tuple and ... not in inner.__args__
        given += inner.__args__ if is_fixed else [argument]
    return tuple(given)


def _substitute(alias: Any, key: object) -> tuple[object, ...]:
    """The arguments of `alias`, with the items of `key` in place of its type variables."""
    return _replace(alias.__args__, _bind(alias, _spread(_as_tuple(key))))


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
        return _NativeCallable(self.__origin__, _signature(_flattened(_substitute(self, key))))

    def __reduce__(self) -> tuple[object, ...]:
        return _NativeCallable, (self.__origin__, _signature(self.__args__))

    def __repr__(self) -> str:
        return _show(self.__origin__) + _show(_signature(self.__args__))


def _substitute_union(union: object, key: object) -> object:
    members: Any = _substitute(union, key)
    result = members[0]
    for member in members[1:]:
        result |= member
    return result


def _star(alias: Any) -> object:
    return next(iter(alias))


def _reduce_alias(alias: Any) -> tuple[object, ...]:
    if alias.__unpacked__:
        return _star, (_starred(alias),)
    return type(alias), (alias.__origin__, alias.__args__)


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
