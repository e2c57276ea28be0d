"""Abstract base classes."""

from __future__ import annotations

from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_registrations = 0


def get_cache_token() -> object:
    return _registrations


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):  # type: ignore[type-arg]
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):  # type: ignore[type-arg]
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    __isabstractmethod__ = True


def _abstract_names(cls: Any) -> frozenset[str]:
    candidates = list(cls.__dict__.items())
    for base in cls.__bases__:
        candidates += [(name, getattr(cls, name, None)) for name in getattr(base, "__abstractmethods__", ())]
    return frozenset([name for name, value in candidates if getattr(value, "__isabstractmethod__", False)])


def update_abstractmethods(cls: Any) -> Any:
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _abstract_names(cls)
    return cls


class _Record(ref):  # type: ignore[type-arg]
    """A class, and `_REGISTERED`, `_DERIVED`, or how many registrations there were when it was found not to belong."""

    __slots__ = "key", "verdict"
    key: int
    verdict: int


class _Records(dict):  # type: ignore[type-arg]
    """What is known about each class, under its id, for as long as it lives."""

    __slots__ = ()

    def note(self, subclass: type, verdict: int) -> _Record:
        record = _Record(subclass, self.forget)
        record.key, record.verdict = id(subclass), verdict
        self[record.key] = record
        return record

    def forget(self, dead: _Record) -> None:
        self.pop(dead.key, None)


_REGISTERED, _DERIVED = -2, -1


def _belongs(cls: Any, subclass: type) -> bool:
    opinion = cls.__subclasshook__(subclass)
    if opinion is True or opinion is False:
        return opinion
    if opinion is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    if type.__subclasscheck__(cls, subclass):
        return True
    for record in list(cls._abc_impl.values()):
        if record.verdict == _REGISTERED and (registered := record()) is not None and issubclass(subclass, registered):
            return True
    children = cls.__subclasses__()
    if not isinstance(children, list):
        raise TypeError("__subclasses__() must return a list")
    for child in children:
        if issubclass(subclass, child):
            return True
    return False


class ABCMeta(type):
    __abstractmethods__: frozenset[str]
    _abc_impl: _Records

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> ABCMeta:
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        cls.__abstractmethods__ = _abstract_names(cls)
        cls._abc_impl = _Records()
        return cls

    def register(cls: Any, subclass: Any) -> Any:
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if not issubclass(subclass, cls):
            if issubclass(cls, subclass):
                raise RuntimeError("Refusing to create an inheritance cycle")
            cls._abc_impl.note(subclass, _REGISTERED)
            _registrations += 1
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        claimed, actual = instance.__class__, type(instance)
        record: _Record | None = cls._abc_impl.get(id(claimed))
        if record is not None:
            if record.verdict < 0 or record.verdict == _registrations and claimed is actual:
                return record.verdict < 0
        return cls.__subclasscheck__(claimed) or claimed is not actual and cls.__subclasscheck__(actual)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        record = cls._abc_impl.get(id(subclass))
        if record is None or 0 <= record.verdict < _registrations:
            record = cls._abc_impl.note(subclass, _DERIVED if _belongs(cls, subclass) else _registrations)
        return record.verdict < 0


class ABC(metaclass=ABCMeta):  # noqa: B024
    __slots__ = ()
