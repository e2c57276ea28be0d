"""The objects behind type parameters and the `type` statement."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

# The classes below take this as their module, since that is where programs find them.
__name__ = "typing"

_Alias: "Any" = type(list[int])


class NoDefaultType:
    def __repr__(self) -> str:
        return "typing.NoDefault"


NoDefault = NoDefaultType()


class _Named:
    """Has a name, and attributes that a function works out when they are first asked for."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        self._pending: dict[str, Callable[[], object] | None] = {}

    def _defer(self, attribute: str, evaluate: "Callable[[], object] | None") -> None:
        if evaluate:
            self.__dict__.pop(attribute, None)
            self._pending[attribute] = evaluate

    def __getattr__(self, attribute: str) -> object:
        evaluate = self.__dict__.get("_pending", {}).get(attribute)
        if not evaluate:
            return object.__getattribute__(self, attribute)
        value = self.__dict__[attribute] = evaluate()
        return value

    def __repr__(self) -> str:
        return self.__name__

    def __or__(self, other: object) -> object:
        return _union(self, other)

    def __ror__(self, other: object) -> object:
        return _union(other, self)


def _union(*members: object) -> object:
    return _Alias(_Union, members)


class _Union:
    __qualname__ = "Union"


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
    ) -> None:
        super().__init__(name)
        self.__constraints__ = constraints
        self.__bound__ = bound
        self.__default__ = default
        self.__covariant__ = covariant
        self.__contravariant__ = contravariant
        self.__infer_variance__ = infer_variance

    def has_default(self) -> bool:
        return "__default__" in self._pending or self.__default__ is not NoDefault

    def __repr__(self) -> str:
        sign = "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return self.__name__ if self.__infer_variance__ else sign + self.__name__


class TypeVar(_Parameter):
    pass


class _Unpacked(_Named):
    def __init__(self, variable: _Parameter) -> None:
        super().__init__("*" + variable.__name__)
        self.__parameters__ = (variable,)


class TypeVarTuple(_Parameter):
    def __iter__(self) -> "Iterator[object]":
        yield _Unpacked(self)

    def __repr__(self) -> str:
        return self.__name__


class ParamSpec(_Parameter):
    @property
    def args(self) -> object:
        return _Named(self.__name__ + ".args")

    @property
    def kwargs(self) -> object:
        return _Named(self.__name__ + ".kwargs")


class TypeAliasType(_Named):
    def __init__(self, name: str, value: object, *, type_params: tuple[object, ...] = ()) -> None:
        super().__init__(name)
        self.__value__ = value
        self.__type_params__ = self.__parameters__ = type_params

    def __getitem__(self, arguments: object) -> object:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return _Alias(self, arguments)


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, arguments: object) -> object:
        return _Alias(cls, arguments)


def _type_parameter(
    kind: int, name: str, bound: "Callable[[], object] | None", default: "Callable[[], object] | None"
) -> _Parameter:
    parameter = (TypeVar, TypeVarTuple, ParamSpec, TypeVar)[kind](name, infer_variance=True)
    parameter._defer("__constraints__" if kind == 3 else "__bound__", bound)
    parameter._defer("__default__", default)
    return parameter


def _type_alias(name: str, parameters: tuple[object, ...], value: "Callable[[], object]") -> TypeAliasType:
    alias = TypeAliasType(name, None, type_params=parameters)
    alias._defer("__value__", value)
    return alias


def _generic_base(parameters: tuple[object, ...]) -> object:
    return _Alias(Generic, parameters)


def _variables_in(argument: "Any") -> "Any":
    if isinstance(argument, _Parameter):
        return (argument,)
    inner = () if isinstance(argument, type) else getattr(argument, "__parameters__", ())
    return inner if isinstance(inner, tuple) else ()


def _parameters_of(arguments: tuple[object, ...]) -> "tuple[Any, ...]":
    """The `__parameters__` of an alias or a union."""
    return tuple({variable: None for argument in arguments for variable in _variables_in(argument)})


def _substitute(alias: "Any", key: object) -> tuple[object, ...]:
    """The arguments of `alias`, with the items of `key` in place of its type variables."""
    variables, given = alias.__parameters__, key if isinstance(key, tuple) else (key,)
    if not variables:
        raise TypeError(f"{alias!r} is not a generic class")
    values, rest = {}, given
    for position, variable in enumerate(variables):
        count = max(len(rest) - len(variables) + position + 1, 0) if isinstance(variable, TypeVarTuple) else 1
        if len(rest) < count and not variable.has_default():
            raise TypeError(f"Too few arguments for {alias!r}; actual {len(given)}, expected at least {position + 1}")
        values[variable], rest = rest[:count] if len(rest) >= count else (variable.__default__,), rest[count:]
    if rest:
        raise TypeError(f"Too many arguments for {alias!r}; actual {len(given)}, expected {len(variables)}")
    arguments: list[object] = []
    for argument in alias.__args__:
        chosen = tuple(value for variable in _variables_in(argument) for value in values[variable])
        if isinstance(argument, (_Parameter, _Unpacked)):
            arguments += chosen
        else:
            arguments.append(argument[chosen] if _variables_in(argument) else argument)
    return tuple(arguments)


def _substitute_union(union: object, key: object) -> object:
    members: Any = _substitute(union, key)
    result = members[0]
    for member in members[1:]:
        result |= member
    return result


def _reduce_alias(alias: "Any") -> tuple[object, ...]:
    if alias.__unpacked__:
        return next, (iter(_Alias(alias.__origin__, alias.__args__)),)
    return type(alias), (alias.__origin__, alias.__args__)
