"""`weakref.proxy`"""

from __future__ import annotations

from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_own_attribute = object.__getattribute__


def _behind(value: Any) -> Any:
    """The object behind a proxy. Anything else stands for itself."""
    if type(value) is not ProxyType and type(value) is not CallableProxyType:
        return value
    target = _own_attribute(value, "_reference")()
    if target is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forward(function: Any) -> Any:
    return lambda *operands: function(*map(_behind, operands))


def _reflect(function: Any) -> Any:
    return lambda self, other: function(_behind(other), _behind(self))


def _operation(parameters: str, body: str) -> Any:
    """What the module `operator` has, which not every build includes."""
    made: dict[str, Any] = {}
    exec(f"def operation({parameters}): {body}", globals(), made)
    return made["operation"]


def _pairs(table: str) -> list[list[str]]:
    return [row.split(":") for row in table.split(",")]


def _show(self: Any) -> str:
    return f"<weakproxy at {id(self):#x}; " + repr(_own_attribute(self, "_reference")).partition("; ")[2]


def _make_types() -> tuple[type, type]:
    methods: dict[str, Any] = {
        "__module__": "weakref",
        "__slots__": ("_reference",),
        "__repr__": _show,
        "__hash__": None,
        "__getattribute__": lambda self, name: getattr(_behind(self), name),
        "__setattr__": lambda self, name, value: setattr(_behind(self), name, value),
        "__setitem__": _operation("a, b, c", "_behind(a)[b] = c"),
        "__delitem__": _forward(_operation("a, b", "del a[b]")),
        "__divmod__": _forward(divmod),
        "__rdivmod__": _reflect(divmod),
    }
    functions: Any = abs, bool, bytes, delattr, float, int, iter, len, next, reversed, str
    for function in functions:
        methods[f"__{function.__name__}__"] = _forward(function)
    for name, form in _pairs("contains:b in a,getitem:a[b],eq:a==b,ge:a>=b,gt:a>b,le:a<=b,lt:a<b,ne:a!=b"):
        methods[f"__{name}__"] = _forward(_operation("a, b", "return " + form))
    for name, form in _pairs("index:range(a).stop,invert:~a,neg:-a,pos:+a"):
        methods[f"__{name}__"] = _forward(_operation("a", "return " + form))
    arithmetic = "add:+,and:&,floordiv://,lshift:<<,matmul:@,mod:%,mul:*,or:|,pow:**,rshift:>>,sub:-,truediv:/,xor:^"
    for name, symbol in _pairs(arithmetic):
        function = _operation("a, b", f"return a {symbol} b")
        methods[f"__{name}__"], methods[f"__r{name}__"] = _forward(function), _reflect(function)
        methods[f"__i{name}__"] = _forward(_operation("a, b", f"a {symbol}= b; return a"))
    calling = {"__call__": lambda self, /, *args, **kwargs: _behind(self)(*args, **kwargs)}
    return type("ProxyType", (), methods), type("CallableProxyType", (), methods | calling)


ProxyTypes = ProxyType, CallableProxyType = _make_types()


def proxy(obj: object, callback: Callable[[Any], object] | None = None, /) -> Any:
    made: Any = object.__new__(CallableProxyType if callable(obj) else ProxyType)
    object.__setattr__(made, "_reference", ref(obj, None if callback is None else lambda _: callback(made)))
    return made
