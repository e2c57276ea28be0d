"""Puts types in place of the variables of a generic class or an alias. Built-in aliases and unions call this too."""

from __future__ import annotations

from _typing import (  # type: ignore[import-not-found]
    ParamSpec,
    TypeVar,
    TypeVarTuple,
    _as_tuple,
    _as_type,
    _convert,
    _is_signature,
    _Parameter,
    _starred,
    _variables_in,
)
from _typing import _parameters_of as _parameters_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
