"""Reading the annotations of a class that names things which do not exist yet, such as itself."""

from __future__ import annotations

from types import CellType, FunctionType, GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Missing(type):
    """Stands for an unknown name in an annotation, whatever is done with it."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _stand_in(f"{cls.__name__}.{name}")

    def __getitem__(cls, arguments: object) -> Any:
        return GenericAlias(cls, arguments)

    def __repr__(cls) -> str:
        return cls.__name__


def _stand_in(name: str) -> _Missing:
    return _Missing(name, (), {"__module__": "builtins"})


def evaluate(annotate: Any) -> Any:
    """Calls an `__annotate__`, with a stand-in for each name that it cannot find."""
    while True:
        try:
            return annotate(1)
        except NameError as error:
            name, code = error.name, annotate.__code__
            cells = dict(zip(code.co_freevars, annotate.__closure__ or ()))  # noqa: B905
            names = dict(annotate.__globals__)
            if name is None or isinstance(names.get(name), _Missing):
                raise
            names[name] = _stand_in(name)
            if name in cells:
                cells[name] = CellType(names[name])
            annotate = FunctionType(code, names, closure=tuple(cells.values()))


def of_class(cls: Any) -> Any:
    try:
        return cls.__annotations__
    except NameError:
        return evaluate(cls.__annotate__)


def of_namespace(namespace: dict[str, Any]) -> Any:
    """The same, for a class that is being made."""
    annotate = namespace.get("__annotate__")
    return evaluate(annotate) if annotate else namespace.get("__annotations__", {})
