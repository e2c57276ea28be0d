"""How objects are taken apart for `copy`: the workings of `object.__reduce_ex__`, and a table of exceptions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

dispatch_table: dict[type, Callable[[Any], Any]] = {}


def constructor(function: Any) -> None:
    if not callable(function):
        raise TypeError("constructors must be callable")


def pickle(ob_type: type, pickle_function: Callable[[Any], Any], constructor_ob: Any = None) -> None:
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    if constructor_ob is not None:
        constructor(constructor_ob)
    dispatch_table[ob_type] = pickle_function


def __newobj__(cls: Any, *arguments: Any) -> Any:
    return cls.__new__(cls, *arguments)


def __newobj_ex__(cls: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    return cls.__new__(cls, *arguments, **keywords)


def _slotnames(cls: type) -> list[str]:
    names = []
    for base in cls.__mro__[:-1]:
        slots = base.__dict__.get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            prefix = base.__name__.lstrip("_")
            if name not in ("__dict__", "__weakref__"):
                is_private = prefix and name.startswith("__") and not name.endswith("__")
                names.append(f"_{prefix}{name}" if is_private else name)
    return names


def _state(instance: Any) -> Any:
    """`object.__getstate__`"""
    try:
        attributes = object.__getattribute__(instance, "__dict__") or None
    except AttributeError:
        attributes = None
    if not hasattr(type(instance), "__slots__"):
        return attributes
    slots = {name: getattr(instance, name) for name in _slotnames(type(instance)) if hasattr(instance, name)}
    return (attributes, slots) if slots else attributes


def _new_arguments(instance: Any) -> tuple[tuple[Any, ...], dict[str, Any]] | None:
    cls = type(instance)
    if hasattr(cls, "__getnewargs_ex__"):
        both = instance.__getnewargs_ex__()
        if not isinstance(both, tuple):
            raise TypeError(f"__getnewargs_ex__ should return a tuple, not '{type(both).__name__}'")
        if len(both) != 2:
            raise ValueError(f"__getnewargs_ex__ should return a tuple of len 2, not {len(both)}")
        for place, part, wanted in ("first", both[0], tuple), ("second", both[1], dict):
            if not isinstance(part, wanted):
                problem = f"must be a {wanted.__name__}, not '{type(part).__name__}'"
                raise TypeError(f"{place} item of the tuple returned by __getnewargs_ex__ {problem}")
        return both
    if not hasattr(cls, "__getnewargs__"):
        return None
    arguments = instance.__getnewargs__()
    if not isinstance(arguments, tuple):
        raise TypeError(f"__getnewargs__ should return a tuple, not '{type(arguments).__name__}'")
    return arguments, {}


def _take_apart(instance: Any, has_hidden_state: bool) -> tuple[Any, ...]:
    """`object.__reduce__`. The state of a built-in type is hidden, in that no attribute holds it."""
    cls: Any = type(instance)
    given = _new_arguments(instance)
    items = iter(instance) if issubclass(cls, list) else None
    pairs = iter(instance.items()) if issubclass(cls, dict) else None
    if has_hidden_state and not (given or items or pairs or cls.__getstate__ is not object.__getstate__):
        raise TypeError(f"cannot pickle '{cls.__name__}' object")
    state = instance.__getstate__()
    if given and given[1]:
        return __newobj_ex__, (cls, *given), state, items, pairs
    return __newobj__, (cls, *given[0]) if given else (cls,), state, items, pairs


def _reduce_set(items: Any) -> tuple[Any, ...]:
    return type(items), (list(items),), items.__getstate__()


def _reduce_deque(queue: Any) -> tuple[Any, ...]:
    return type(queue), () if queue.maxlen is None else ((), queue.maxlen), queue.__getstate__(), iter(queue)


def _reduce_default_dict(mapping: Any) -> tuple[Any, ...]:
    arguments = () if mapping.default_factory is None else (mapping.default_factory,)
    return type(mapping), arguments, None, None, iter(mapping.items())


def _reduce_progression(numbers: Any) -> tuple[Any, ...]:
    return type(numbers), (numbers.start, numbers.stop, numbers.step)


def _reduce_exception(error: BaseException) -> tuple[Any, ...]:
    arguments, state = error.args, dict(error.__dict__)
    if isinstance(error, OSError) and len(arguments) == 2 and error.filename is not None:
        arguments += (error.filename,) if error.filename2 is None else (error.filename, None, error.filename2)
    for cls, name in (AttributeError, "name"), (ImportError, "name"), (ImportError, "path"), (ImportError, "name_from"):
        if isinstance(error, cls) and getattr(error, name) is not None:
            state[name] = getattr(error, name)
    return (type(error), arguments, state) if state else (type(error), arguments)


def _restore_exception(error: BaseException, state: Any) -> None:
    if state is not None:
        if not isinstance(state, dict):
            raise TypeError("state is not a dictionary")
        for name, value in list(state.items()):
            setattr(error, name, value)


def _unite(first: Any, *others: Any) -> Any:
    return first | _unite(*others) if others else first


pickle(type(int | str), lambda union: (_unite, union.__args__))
pickle(type(_unite.__get__(1)), lambda method: (type(method), (method.__func__, method.__self__)))
