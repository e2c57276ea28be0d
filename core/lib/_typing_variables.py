"""What stands for a type by name: type variables, `type` aliases and forward references."""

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


def _aliases() -> Any:
    """The module that is built on this one."""
    return __import__("_typing")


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
        return _aliases().Union[self, other]

    def __ror__(self, other: object) -> Any:
        return _aliases().Union[other, self]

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
        self.__bound__ = None if bound is None else _aliases()._as_type(bound, "Bound must be a type.")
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
        yield _aliases().Unpack[self]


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
        parameters = _aliases()._unpacked(type_params)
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
