"""Weak references. An object dies at the first collection after it was last reachable."""

from __future__ import annotations

from _weakref import getweakrefs as getweakrefs
from _weakref import ref as ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ReferenceType = ref


def __getattr__(name: str) -> Any:
    """Proxies and containers take RAM only in programs that use them."""
    if name in ("proxy", "ProxyType", "CallableProxyType", "ProxyTypes"):
        return getattr(__import__("_weak_proxy"), name)
    if name in ("WeakKeyDictionary", "WeakSet", "WeakValueDictionary"):
        return getattr(__import__("_weak_containers"), name)
    raise AttributeError(f"module 'weakref' has no attribute '{name}'")


def getweakrefcount(obj: object, /) -> int:
    return len(getweakrefs(obj))


class WeakMethod(ref):  # type: ignore[type-arg]
    """A reference to a bound method, which lasts as long as both its object and its function."""

    __slots__ = ("_function", "_kind", "_callback", "__weakref__")
    _function: Any
    _kind: Any
    _callback: Any

    def __new__(cls, meth: Any, callback: Callable[[Any], object] | None = None) -> WeakMethod:
        if not (hasattr(meth, "__self__") and hasattr(meth, "__func__")):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")

        def on_death(_: object) -> None:
            if (method := myself()) is not None and (waiting := method._callback) is not None:
                method._callback = None
                waiting(method)

        self = super().__new__(cls, meth.__self__, on_death)
        self._function, self._kind, self._callback = ref(meth.__func__, on_death), type(meth), callback
        myself = ref(self)
        return self

    def __call__(self) -> Any:
        function, receiver = self._function(), super().__call__()
        return None if function is None or receiver is None else self._kind(function, receiver)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        return self is other or self() is not None and super().__eq__(other) and self._function == other._function

    __ne__ = object.__ne__
    __hash__ = ref.__hash__


# The finalizers that have yet to run, each with its reference, function and arguments.
_waiting: dict[finalize, tuple[Any, ...]] = {}


class _Exit:
    """The one instance lives until the program ends."""

    def __del__(self) -> None:
        for finalizer in reversed(list(_waiting)):
            if finalizer.atexit:
                finalizer()


_exit = _Exit()


class finalize:
    """Calls a function once: when an object dies, when this is called, or at exit."""

    __slots__ = ("atexit",)

    def __init__(self, obj: object, func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self.atexit = True
        _waiting[self] = ref(obj, self), func, args, kwargs

    def __call__(self, _: object = None) -> Any:
        if plan := _waiting.pop(self, None):
            return plan[1](*plan[2], **plan[3])

    def peek(self) -> tuple[Any, ...] | None:
        plan = _waiting.get(self)
        return (obj, *plan[1:]) if plan and (obj := plan[0]()) is not None else None

    def detach(self) -> tuple[Any, ...] | None:
        if plan := self.peek():
            del _waiting[self]
        return plan

    @property
    def alive(self) -> bool:
        return self in _waiting

    def __repr__(self) -> str:
        plan = self.peek()
        state = f"for {type(plan[0]).__name__!r} at {id(plan[0]):#x}" if plan else "dead"
        return f"<{type(self).__name__} object at {id(self):#x}; {state}>"
