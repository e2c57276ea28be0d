"""Shallow and deep copies of objects."""

from __future__ import annotations

from copyreg import dispatch_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Error", "copy", "deepcopy", "replace"]


class Error(Exception):
    pass


error = Error


def _same(value: Any) -> Any:
    return value


_NOTHING: Any = object()
_METHOD: Any = type(_same.__get__(0))
# Objects of these types serve as their own copies, however deep.
_INDIVISIBLE = {type(sample) for sample in (None, ..., NotImplemented, len, _same, _same.__code__)}
_INDIVISIBLE |= {bool, bytes, complex, float, int, property, range, str}
_UNCHANGING = {frozenset, slice, super, tuple}
_CONTAINERS = {bytearray, dict, list, set}


def _is_indivisible(cls: type) -> bool:
    # A build may lack `weakref`.
    is_reference = cls.__name__ == "ReferenceType" and cls.__module__ == "weakref"
    return cls in _INDIVISIBLE or issubclass(cls, type) or is_reference


def _recipe(original: Any, kind: str) -> Any:
    if reducer := dispatch_table.get(type(original)):
        return reducer(original)
    if reducer := getattr(original, "__reduce_ex__", None):
        return reducer(4)
    if method := getattr(original, "__reduce__", None):
        return method()
    raise Error(f"un({kind})copyable object of type {type(original)}")


def _follow(recipe: Any, treat: Callable[[Any], Any], made: Callable[[Any], Any]) -> Any:
    """Builds what a `__reduce__` describes. Each part goes through `treat`, and the bare object through `made`."""
    if len(recipe := tuple(recipe)) != 5:
        if not 2 <= len(recipe) < 5:
            raise TypeError(f"a copy is made from 2 to 5 values of __reduce__, not {len(recipe)}")
        recipe += (None,) * (5 - len(recipe))
    maker, arguments, state, items, pairs = recipe
    result = made(maker(*(arguments if treat is _same else [treat(argument) for argument in arguments])))
    if state is not None:
        _restore(result, treat(state))
    if items is not None:
        for item in items:
            result.append(treat(item))
    if pairs is not None:
        for key, value in pairs:
            key = treat(key)
            result[key] = treat(value)
    return result


def _restore(instance: Any, state: Any) -> None:
    if hasattr(instance, "__setstate__"):
        instance.__setstate__(state)
        return
    slots = None
    if isinstance(state, tuple) and len(state) == 2:
        state, slots = state
    if state is not None:
        instance.__dict__.update(state)
    if slots:
        for name, value in slots.items():
            setattr(instance, name, value)


def copy(x: Any) -> Any:
    cls = type(x)
    if cls in _CONTAINERS:
        return cls(x)
    if cls in _UNCHANGING or _is_indivisible(cls):
        return x
    if (method := getattr(cls, "__copy__", None)) is not None:
        return method(x)
    recipe = _recipe(x, "shallow")
    return x if isinstance(recipe, str) else _follow(recipe, _same, _same)


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    cls = type(x)
    if cls in _INDIVISIBLE:
        return x
    memo = {} if memo is None else memo
    result: Any = memo.get(id(x), _NOTHING)
    if result is not _NOTHING:
        return result
    # A container is entered in the memo while it is empty, in case it holds itself.
    if cls is list:
        result = memo[id(x)] = []
        result += [deepcopy(item, memo) for item in x]
    elif cls is dict:
        result = memo[id(x)] = {}
        for key, value in x.items():
            result[deepcopy(key, memo)] = deepcopy(value, memo)
    elif cls is tuple:
        items = [deepcopy(item, memo) for item in x]
        is_unchanged = all(new is old for new, old in zip(items, x, strict=True))
        result = memo.get(id(x), x if is_unchanged else tuple(items))
    else:
        result = _deepcopy_object(x, memo)
    if result is not x:
        memo[id(x)] = result
        # The original must outlive the memo, or its id could pass to another object.
        memo.setdefault(id(memo), []).append(x)
    return result


def _deepcopy_object(original: Any, memo: dict[int, Any]) -> Any:
    def remember(result: Any) -> Any:
        memo[id(original)] = result
        return result

    if _is_indivisible(type(original)):
        return original
    if type(original) is _METHOD:
        return _METHOD(original.__func__, deepcopy(original.__self__, memo))
    if (method := getattr(original, "__deepcopy__", None)) is not None:
        return method(memo)
    recipe = _recipe(original, "deep")
    return original if isinstance(recipe, str) else _follow(recipe, lambda part: deepcopy(part, memo), remember)


def replace(obj: Any, /, **changes: Any) -> Any:
    if (method := getattr(type(obj), "__replace__", None)) is None:
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return method(obj, **changes)
