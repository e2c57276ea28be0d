"""`typing.get_type_hints`."""

from __future__ import annotations

import _typing  # type: ignore[import-not-found]
import sys
import typing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_EXTRAS = "Annotated", "Required", "NotRequired", "ReadOnly"


def _module_names(name: str) -> Any:
    return getattr(sys.modules.get(name), "__dict__", {})


def _resolve(hint: Any, scopes: tuple[Any, Any], keeps_extras: bool, under_way: tuple[str, ...] = ()) -> Any:
    """A hint with what its strings name in their place."""
    if isinstance(hint, _typing.ForwardRef):
        text, module = hint.__forward_arg__, hint.__forward_module__
        if text in under_way:
            return hint
        value = eval(f"({text},)[0]" if text[:1] == "*" else text, _module_names(module) or scopes[0], scopes[1])
        return _resolve(_typing._convert(value), scopes, keeps_extras, (*under_way, text))
    if isinstance(hint, (list, tuple)):
        return type(hint)([_resolve(_typing._convert(item), scopes, keeps_extras, under_way) for item in hint])
    if not isinstance(hint, (_typing._GenericAlias, _typing._NativeAlias, _typing._NativeUnion)):
        return hint
    name = getattr(typing.get_origin(hint), "_name", None)
    if name == "Literal":
        return hint
    given = [_typing.ForwardRef(item) if isinstance(item, str) else item for item in hint.__args__]
    arguments = tuple([_resolve(item, scopes, keeps_extras, under_way) for item in given])
    if name in _EXTRAS and not keeps_extras:
        return arguments[0]
    if (inner := _typing._starred(hint)) and isinstance(hint, _typing._NativeAlias):
        return _typing.Unpack[_resolve(inner, scopes, keeps_extras, under_way)]
    if arguments == hint.__args__:
        return hint
    if isinstance(hint, _typing._NativeAlias):
        return _typing._NativeAlias.__new__(type(hint), hint.__origin__, arguments)
    return hint.copy_with(arguments) if isinstance(hint, _typing._GenericAlias) else _typing.Union[arguments]


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> Any:
    hints: dict[str, object] = {}
    if getattr(obj, "__no_type_check__", False):
        return hints
    for owner in obj.__mro__[::-1] if isinstance(obj, type) else (obj,):
        annotations = getattr(owner, "__annotations__", None)
        if annotations is None and not callable(owner):
            raise TypeError(f"{obj!r} is not a module, class, method, or function.")
        inner = owner
        while hasattr(inner, "__wrapped__"):
            inner = inner.__wrapped__
        outer = vars(owner) if isinstance(owner, type(sys)) else getattr(inner, "__globals__", {})
        nearer = {parameter.__name__: parameter for parameter in getattr(owner, "__type_params__", None) or ()}
        if isinstance(owner, type):
            outer = _module_names(owner.__module__)
            # A field often has the name of its type, so the module comes before the class.
            nearer |= {name: value for name, value in vars(owner).items() if name not in outer or name in nearer}
        scopes = outer if globalns is None else globalns, nearer | dict(localns or ())
        for name, hint in (annotations or {}).items():
            hints[name] = _resolve(_typing._convert(hint), scopes, include_extras)
    return hints
