"""`weakref.proxy`"""

from __future__ import annotations

import operator
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _behind(value: Any) -> Any:
    """The object behind a proxy. Anything else stands for itself."""
    if type(value) not in ProxyTypes:
        return value
    target = object.__getattribute__(value, "_reference")()
    if target is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forward(function: Any) -> Any:
    return lambda *operands: function(*map(_behind, operands))


def _reflect(function: Any) -> Any:
    return lambda self, other: function(_behind(other), _behind(self))


def _show(self: Any) -> str:
    return f"<weakproxy at {id(self):#x}; " + repr(object.__getattribute__(self, "_reference")).partition("; ")[2]


def _make_types() -> tuple[type, type]:
    methods: dict[str, Any] = {
        "__module__": "weakref",
        "__slots__": ("_reference",),
        "__repr__": _show,
        "__hash__": None,
        "__getattribute__": _forward(getattr),
        "__setattr__": lambda self, name, value: setattr(_behind(self), name, value),
        "__setitem__": lambda self, key, value: operator.setitem(_behind(self), key, value),
        "__divmod__": _forward(divmod),
        "__rdivmod__": _reflect(divmod),
    }
    functions: Any = bool, bytes, delattr, float, int, iter, len, next, reversed, str
    for function in functions:
        methods[f"__{function.__name__}__"] = _forward(function)
    for name in "abs contains delitem eq ge getitem gt index invert le lt ne neg pos".split():
        methods[f"__{name}__"] = _forward(getattr(operator, name))
    for name in "add and floordiv lshift matmul mod mul or pow rshift sub truediv xor".split():
        function = getattr(operator, name + "_" if name in ("and", "or") else name)
        methods[f"__{name}__"], methods[f"__r{name}__"] = _forward(function), _reflect(function)
        methods[f"__i{name}__"] = _forward(getattr(operator, "i" + name))
    calling = {"__call__": lambda self, /, *args, **kwargs: _behind(self)(*args, **kwargs)}
    return type("ProxyType", (), methods), type("CallableProxyType", (), methods | calling)


ProxyTypes = ProxyType, CallableProxyType = _make_types()


def proxy(obj: object, callback: Callable[[Any], object] | None = None, /) -> Any:
    made: Any = object.__new__(CallableProxyType if callable(obj) else ProxyType)
    object.__setattr__(made, "_reference", ref(obj, None if callback is None else lambda _: callback(made)))
    return made
