"""Abstract base classes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_registrations = 0


def get_cache_token() -> int:
    """Changes whenever a class is registered with an abstract one."""
    return _registrations


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def _find_abstract_methods(cls: Any) -> None:
    inherited = {name for base in cls.__bases__ for name in getattr(base, "__abstractmethods__", ())}
    members = {name: getattr(cls, name, None) for name in inherited} | dict(vars(cls))
    cls.__abstractmethods__ = frozenset(
        name for name, member in members.items() if getattr(member, "__isabstractmethod__", False)
    )


def update_abstractmethods(cls: type) -> type:
    if hasattr(cls, "__abstractmethods__"):
        _find_abstract_methods(cls)
    return cls


class ABCMeta(type):
    _abc_registered: tuple[type, ...]
    _abc_answers: dict[type, bool]
    _abc_token: int

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> ABCMeta:
        own = {"_abc_registered": (), "_abc_answers": {}, "_abc_token": _registrations}
        cls = super().__new__(mcls, name, bases, {**namespace, **own}, **keywords)
        _find_abstract_methods(cls)
        return cls

    def register(cls, subclass: type) -> type:
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if not issubclass(subclass, cls):
            if issubclass(cls, subclass):
                raise RuntimeError("Refusing to create an inheritance cycle")
            cls._abc_registered += (subclass,)
            _registrations += 1
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        claimed, actual = instance.__class__, type(instance)
        return cls.__subclasscheck__(claimed) or claimed is not actual and cls.__subclasscheck__(actual)

    def __subclasscheck__(cls, subclass: type) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        # The answers keep classes alive, so only a few are remembered.
        if cls._abc_token != _registrations or len(cls._abc_answers) > 32:
            cls._abc_answers.clear()
            cls._abc_token = _registrations
        answer = cls._abc_answers.get(subclass)
        if answer is None:
            answer = cls._abc_answers[subclass] = _admits(cls, subclass)
        return answer


def _admits(cls: ABCMeta, candidate: type) -> bool:
    verdict = cls.__subclasshook__(candidate)
    if isinstance(verdict, bool):
        return verdict
    if verdict is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    if cls in candidate.__mro__:
        return True
    return any(issubclass(candidate, kind) for kind in (*cls._abc_registered, *cls.__subclasses__()))


class ABC(metaclass=ABCMeta):
    __slots__ = ()
