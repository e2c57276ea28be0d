"""Type hints. Each is made when it is first asked for, so that a program pays only for those that it names."""

from __future__ import annotations

import _typing  # type: ignore[import-not-found]
from _typing import _as_tuple, _as_type, _convert, _GenericAlias, _show, _SpecialForm

import _typing_variables  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    import collections.abc as abc
    import typing as t

_PLAIN = "LiteralString Never NoReturn Self TypeAlias"
_QUALIFIERS = "ClassVar Final NotRequired ReadOnly Required"
_GUARDS = "TypeGuard TypeIs"
_ELSEWHERE = {
    "_typing": "Generic Union Unpack",
    "_typing_variables": "ForwardRef NoDefault ParamSpec ParamSpecArgs ParamSpecKwargs TypeAliasType TypeVar "
    "TypeVarTuple",
    "_typing_protocols": "Protocol runtime_checkable is_protocol get_protocol_members SupportsAbs SupportsBytes "
    "SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound",
    "_typing_records": "NamedTuple TypedDict is_typeddict",
    "_typing_hints": "get_type_hints",
}
# By module: the alias, how many arguments it takes, and the class if its name differs.
_ALIASES = {
    "builtins": "Dict:2:dict FrozenSet:1:frozenset List:1:list Set:1:set Tuple:-1:tuple Type:1:type",
    "collections": "ChainMap:2: Counter:1: DefaultDict:2:defaultdict Deque:1:deque OrderedDict:2:",
    "collections.abc": "AbstractSet:1:Set AsyncGenerator:2: AsyncIterable:1: AsyncIterator:1: Awaitable:1: Callable:2: "
    "Collection:1: Container:1: Coroutine:3: Generator:3: Hashable:0: ItemsView:2: Iterable:1: Iterator:1: KeysView:1: "
    "Mapping:2: MappingView:1: MutableMapping:2: MutableSequence:1: MutableSet:1: Reversible:1: Sequence:1: Sized:0: "
    "ValuesView:1:",
    "contextlib": "AsyncContextManager:2:AbstractAsyncContextManager ContextManager:2:AbstractContextManager",
    "re": "Match:1: Pattern:1:",
}
_ANY_NUMBER = -1
_OWN = (
    "Annotated Any AnyStr BinaryIO Concatenate IO Literal NewType Optional TYPE_CHECKING Text TextIO assert_never "
    "assert_type cast clear_overloads dataclass_transform final get_args get_origin get_overloads no_type_check "
    "overload override reveal_type"
)
_overloads: dict[tuple[str, str], dict[int, object]] = {}
Text = str


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    def __new__(cls, *args: object, **keywords: object) -> t.Any:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


class _SpecialGenericAlias(_typing._Alias):  # type: ignore[misc]
    """Such as `List`."""

    __iter__ = None

    def __init__(self, origin: type, count: int, name: str) -> None:
        self.__dict__.update(__origin__=origin, _count=count, _name=name)

    @_typing._remembered  # type: ignore[untyped-decorator]
    def __getitem__(self, key: t.Any) -> object:
        name, given = self._name, _as_tuple(key)
        if name == "Callable":
            if len(given) != 2:
                raise TypeError("Callable must be used as Callable[[arg, ...], result].")
            parameters = given[0] if isinstance(given[0], (list, tuple)) else given[:1]
            result = _as_type(given[1], "Callable[args, result]: result must be a type.")
            return _CallableGenericAlias(self.__origin__, (*map(_convert, parameters), result), name)
        if name.endswith(("Generator", "Manager")) and given:
            given += (None if name.endswith("Generator") else bool | None,) * (self._count - len(given))
        if not self._count:
            raise TypeError(f"{self} is not a generic class")
        if self._count not in (_ANY_NUMBER, len(given)):
            amount = "many" if len(given) > self._count else "few"
            raise TypeError(f"Too {amount} arguments for {self}; actual {len(given)}, expected {self._count}")
        arguments = [_as_type(item, "Parameters to generic types must be types.") for item in given]
        return _GenericAlias(self.__origin__, tuple(arguments), name)

    def __subclasscheck__(self, cls: t.Any) -> bool:
        return issubclass(cls.__origin__ if isinstance(cls, _SpecialGenericAlias) else cls, self.__origin__)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> t.Any:
        return self._name


class _CallableGenericAlias(_GenericAlias):  # type: ignore[misc]
    def copy_with(self, arguments: tuple[object, ...]) -> t.Any:
        return super().copy_with(_typing._flattened(arguments))

    def __repr__(self) -> str:
        return f"typing.Callable{_show(get_args(self))}"


class _LiteralGenericAlias(_GenericAlias):  # type: ignore[misc]
    def _key(self) -> object:
        return frozenset([(value, type(value)) for value in self.__args__])


class _AnnotatedAlias(_GenericAlias):  # type: ignore[misc]
    def __init__(self, origin: t.Any, metadata: tuple[object, ...]) -> None:
        if isinstance(origin, _AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,), "Annotated")
        self.__metadata__: tuple[object, ...] = metadata

    def _is(self, *names: str) -> bool:
        return False

    def _key(self) -> object:
        return None, self.__metadata__

    def copy_with(self, arguments: tuple[object, ...]) -> t.Any:
        return _AnnotatedAlias(arguments[0], self.__metadata__)

    def __reduce__(self) -> t.Any:
        return _AnnotatedAlias, (self.__origin__, self.__metadata__)

    def __mro_entries__(self, bases: object) -> tuple[object, ...]:
        return (self.__origin__,)

    def __repr__(self) -> str:
        return f"typing.Annotated[{_show(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"


def _literal(form: object, key: object) -> object:
    values: list[object] = []
    for given in _as_tuple(key):
        for value in given.__args__ if isinstance(given, _LiteralGenericAlias) else (given,):
            if not any(type(known) is type(value) and known == value for known in values):
                values.append(value)
    return _LiteralGenericAlias(form, tuple(values))


def _qualified(argument: object, complaint: str) -> object:
    """A type, which may be wrapped in `ClassVar` or `Final`."""
    origin = get_origin(argument) or argument
    return (
        argument if isinstance(origin, _SpecialForm) and origin._name in _QUALIFIERS else _as_type(argument, complaint)
    )


def _qualify(form: object, key: object) -> object:
    return _GenericAlias(form, (_qualified(key, f"{form} accepts only single type."),))


def _annotate(form: object, key: object) -> object:
    if not isinstance(key, tuple) or len(key) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    if isinstance(_typing._starred(key[0]), _typing.TypeVarTuple):
        raise TypeError("Annotated[...] should not be used with an unpacked TypeVarTuple")
    return _AnnotatedAlias(_qualified(key[0], "Annotated[t, ...]: t must be a type."), key[1:])


class _ConcatenateGenericAlias(_GenericAlias):  # type: ignore[misc]
    def copy_with(self, arguments: tuple[t.Any, ...]) -> t.Any:
        *first, last = arguments
        if isinstance(last, tuple):
            return (*first, *last)
        return super().copy_with((*first, *last.__args__) if isinstance(last, _ConcatenateGenericAlias) else arguments)


def _concatenate(form: object, key: object) -> object:
    if key == ():
        raise TypeError("Cannot take a Concatenate of no types.")
    *first, last = _as_tuple(key)
    if last is not ... and not isinstance(last, _typing.ParamSpec):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    first = [_as_type(item, "Concatenate[arg, ...]: each arg must be a type.") for item in first]
    return _ConcatenateGenericAlias(form, (*first, last))


class _ValueForm(_SpecialForm):  # type: ignore[misc]
    """A form whose subscripts hold values, among which `1` is not `True`."""

    def __getitem__(self, key: object) -> object:
        return super().__getitem__(key, (*map(type, _as_tuple(key)),))


Annotated = _ValueForm("Annotated", _annotate)
Concatenate = _SpecialForm("Concatenate", _concatenate)
Literal = _ValueForm("Literal", _literal)
Optional = _SpecialForm(
    "Optional", lambda form, key: _typing.Union[_as_type(key, f"{form} requires a single type."), None]
)


class NewType(_typing._Operand):  # type: ignore[misc]
    def __init__(self, name: str, tp: object) -> None:
        self.__qualname__, self.__name__ = name, name.rpartition(".")[2]
        self.__supertype__, self.__module__ = tp, _typing_variables._caller()

    def __call__(self, value: object, /) -> object:
        return value

    def __mro_entries__(self, bases: object) -> t.NoReturn:
        hint = f"`Name = NewType('Name', {self.__name__})`"
        raise TypeError(f"Cannot subclass an instance of NewType. Perhaps you were looking for: {hint}")

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__


def get_origin(tp: t.Any) -> t.Any:
    if isinstance(tp, (_typing._Alias, _typing._NativeAlias, _typing_variables._Component)):
        return Annotated if isinstance(tp, _AnnotatedAlias) else tp.__origin__
    return tp if tp is _typing.Generic else type(tp) if isinstance(tp, _typing._NativeUnion) else None


def get_args(tp: t.Any) -> t.Any:
    if isinstance(tp, _AnnotatedAlias):
        return tp.__origin__, *tp.__metadata__
    if isinstance(tp, (_CallableGenericAlias, _typing._NativeCallable)):
        return _typing._signature(tp.__args__)
    return tp.__args__ if isinstance(tp, (_GenericAlias, _typing._NativeAlias, _typing._NativeUnion)) else ()


def cast(typ: object, val: object) -> object:
    return val


def assert_type(val: object, typ: object, /) -> object:
    return val


def assert_never(arg: object, /) -> t.NoReturn:
    shown = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {shown[:100]}{'...' if shown[100:] else ''}")


def reveal_type(obj: object, /) -> object:
    print(f"Runtime type is {type(obj).__name__!r}", file=_typing.sys.stderr)
    return obj


def _mark(target: object, name: str, value: object = True) -> object:
    try:
        setattr(target, name, value)
    except (AttributeError, TypeError):
        pass
    return target


def final(f: object) -> object:
    return _mark(f, "__final__")


def override(method: object, /) -> object:
    return _mark(method, "__override__")


def no_type_check(arg: t.Any) -> object:
    for name, value in vars(arg).items() if isinstance(arg, type) else ():
        value = getattr(value, "__func__", value)
        if getattr(value, "__qualname__", None) == f"{arg.__qualname__}.{name}":
            no_type_check(value)
    return _mark(arg, "__no_type_check__")


def dataclass_transform(**options: object) -> abc.Callable[[object], object]:
    known = dict(eq_default=True, order_default=False, kw_only_default=False, frozen_default=False, field_specifiers=())
    settings = {name: options.pop(name, default) for name, default in known.items()}
    return lambda target: _mark(target, "__dataclass_transform__", settings | {"kwargs": options})


def _refuse_call(*args: object, **keywords: object) -> t.NoReturn:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a stub module "
        "should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: t.Any) -> object:
    plain = getattr(func, "__func__", func)
    if hasattr(plain, "__code__"):
        _overloads.setdefault((plain.__module__, plain.__qualname__), {})[plain.__code__.co_firstlineno] = func
    return _refuse_call


def get_overloads(func: t.Any) -> list[object]:
    plain = getattr(func, "__func__", func)
    return list(_overloads.get((plain.__module__, plain.__qualname__), {}).values())


def clear_overloads() -> None:
    _overloads.clear()


def _aliases() -> abc.Iterator[tuple[str, int, str, str]]:
    for module, entries in _ALIASES.items():
        for entry in entries.split():
            name, count, origin = entry.split(":")
            yield name, int(count), module, origin or name


def _make(name: str) -> object:
    spaced = f" {name} "
    for names, subscript in (_PLAIN, None), (_QUALIFIERS, _qualify), (_GUARDS, _typing._wrap_one):
        if spaced in f" {names} ":
            return _SpecialForm(name, subscript)
    for module, names in _ELSEWHERE.items():
        if spaced in f" {names} ":
            return getattr(__import__(module), name)
    for alias, count, module, origin in _aliases():
        if alias == name:
            return _SpecialGenericAlias(getattr(__import__(module, fromlist=[origin]), origin), count, name)
    if name in ("AnyStr", "T", "KT", "VT"):
        return _typing.TypeVar(name, *(bytes, str) if name == "AnyStr" else ())
    if name in ("IO", "BinaryIO", "TextIO"):
        base = _typing.Generic[_get("AnyStr")] if name == "IO" else _get("IO")[str if name == "TextIO" else bytes]
        return type(name, (base.__origin__,), {"__orig_bases__": (base,), "__slots__": ()})
    if name == "__all__":
        listed = " ".join([_PLAIN, _QUALIFIERS, _GUARDS, _OWN, *_ELSEWHERE.values()])
        return listed.split() + [alias[0] for alias in _aliases()]
    raise AttributeError(f"module 'typing' has no attribute {name!r}")


def _get(name: str) -> t.Any:
    if name not in globals():
        globals()[name] = _make(name)
    return globals()[name]


__getattr__ = _get
