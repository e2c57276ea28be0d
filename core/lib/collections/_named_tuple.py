"""`collections.namedtuple`"""

from __future__ import annotations

from _collections import _tuplegetter, calling_module, new_record  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_KEYWORDS = (
    " False None True and as assert async await break class continue def del elif else except finally for from global"
    " if import in is lambda nonlocal not or pass raise return try while with yield "
)


def _objection(name: str, earlier: list[str] | None) -> str | None:
    """What is wrong with the name of a field that follows `earlier`, or else with that of a type."""
    if not name.isidentifier():
        return "Type names and field names must be valid identifiers"
    if f" {name} " in _KEYWORDS:
        return "Type names and field names cannot be a keyword"
    if earlier is not None and name[0] == "_":
        return "Field names cannot start with an underscore"
    return "Encountered duplicate field name" if earlier and name in earlier else None


def _methods(fields: tuple[str, ...]) -> dict[str, Any]:
    def _make(cls: Any, iterable: Iterable[Any]) -> Any:
        record = tuple.__new__(cls, iterable)
        if len(record) != len(fields):
            raise TypeError(f"Expected {len(fields)} arguments, got {len(record)}")
        return record

    def _replace(self: Any, /, **changes: Any) -> Any:
        record = self._make([changes.pop(name, value) for name, value in zip(fields, self, strict=False)])
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return record

    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(fields, self, strict=False))

    def __repr__(self: Any) -> str:
        return f"{type(self).__name__}({'=%r, '.join(fields + ('',))[:-2] % self})"

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return tuple(self)

    methods: dict[str, Any] = {method.__name__: method for method in (_replace, _asdict, __repr__, __getnewargs__)}
    return methods | {"_make": classmethod(_make), "__replace__": _replace}


def namedtuple(
    typename: str,
    field_names: str | Iterable[str],
    *,
    rename: bool = False,
    defaults: Iterable[Any] | None = None,
    module: str | None = None,
) -> type:
    typename = str(typename)
    if problem := _objection(typename, None):
        raise ValueError(f"{problem}: {typename!r}")
    accepted: list[str] = []
    for name in field_names.replace(",", " ").split() if isinstance(field_names, str) else map(str, field_names):
        problem = _objection(name, accepted)
        if problem and not rename:
            raise ValueError(f"{problem}: {name!r}")
        accepted.append(f"_{len(accepted)}" if problem else name)
    fields, given = tuple(accepted), () if defaults is None else tuple(defaults)
    if len(given) > len(fields):
        raise TypeError("Got more default values than field names")

    # A real signature is the quickest way to bind the arguments, and gives the usual errors.
    parameters = ", ".join(fields) + "," * (len(fields) == 1)
    # Left to itself, `eval` would make a dict of all the builtins.
    new = eval(f"lambda _cls, {parameters}: _new(_cls, ({parameters}))", {"_new": new_record, "__builtins__": {}})
    new.__name__, new.__qualname__, new.__defaults__ = "__new__", f"{typename}.__new__", given or None

    members = _methods(fields) | {
        "__module__": calling_module() or "__main__" if module is None else module,
        "__doc__": f"{typename}({parameters})",
        "__slots__": (),
        "__new__": new,
        "__match_args__": fields,
        "_fields": fields,
        "_field_defaults": dict(zip(fields[len(fields) - len(given) :], given, strict=True)),
    }
    for position, name in enumerate(fields):
        members[name] = _tuplegetter(position, f"Alias for field number {position}")
    return type(typename, (tuple,), members)
