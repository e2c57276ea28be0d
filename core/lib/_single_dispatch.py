"""`functools.singledispatch`: a function that chooses its implementation by the type of its first argument."""

from __future__ import annotations

from functools import update_wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]


def _classes_in(hint: Any) -> tuple[type, ...]:
    """The classes that a class or a union stands for. Empty for anything else."""
    if isinstance(hint, type):
        return (hint,)
    is_union = type(hint) is type(int | str) or repr(getattr(hint, "__origin__", None)) == "typing.Union"
    return hint.__args__ if is_union and all(isinstance(member, type) for member in hint.__args__) else ()


def _annotated_classes(function: Any) -> tuple[type, ...]:
    for name, hint in getattr(function, "__annotations__", {}).items():
        if isinstance(hint, str):
            hint = eval(hint, getattr(function, "__func__", function).__globals__)
        if classes := _classes_in(type(None) if hint is None else hint):
            return classes
        raise TypeError(f"Invalid annotation for {name!r}. {hint!r} is not a class.")
    raise TypeError(
        f"Invalid first argument to `register()`: {function!r}. "
        "Use either `@register(some_class)` or plain `@register` on an annotated function."
    )


def singledispatch(func: Function) -> Any:
    implementations: dict[type, Function] = {object: func}
    metaclasses: list[type] = []

    def dispatch(cls: type) -> Function:
        # Only a metaclass can make a class stand for others than those that derive from it.
        for base in (cls,) if metaclasses else cls.__mro__:
            if base in implementations:
                return implementations[base]
        fitting = [known for known in implementations if issubclass(cls, known)]
        closest = [known for known in fitting if not any(o is not known and issubclass(o, known) for o in fitting)]
        inherited = [base for base in cls.__mro__ if base in closest]
        if not inherited and len(closest) > 1:
            raise RuntimeError(f"Ambiguous dispatch: {closest[0]} or {closest[1]}")
        return implementations[(inherited or closest or fitting)[0]]

    def register(cls: Any, func: Function | None = None) -> Any:
        classes = _classes_in(cls)
        if func is None and classes:
            return lambda function: register(cls, function)
        if func is None:
            func, classes = cls, _annotated_classes(cls)
        elif not classes:
            raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
        implementations.update(dict.fromkeys(classes, func))
        metaclasses.extend([type(known) for known in classes if type(known) is not type])
        return func

    def generic(*arguments: Any, **keywords: Any) -> Any:
        if not arguments:
            name = getattr(func, "__name__", "singledispatch function")
            raise TypeError(f"{name} requires at least 1 positional argument")
        return dispatch(arguments[0].__class__)(*arguments, **keywords)

    wrapper: Any = update_wrapper(generic, func)
    wrapper.register, wrapper.dispatch, wrapper.registry = register, dispatch, implementations.keys().mapping
    return wrapper


class singledispatchmethod:
    __module__ = "functools"

    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func, self.dispatcher = func, singledispatch(func)

    def register(self, cls: Any, method: Function | None = None) -> Any:
        return self.dispatcher.register(cls, method)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        def method(*arguments: Any, **keywords: Any) -> Any:
            if not arguments:
                return self.dispatcher()
            return self.dispatcher.dispatch(arguments[0].__class__).__get__(instance, owner)(*arguments, **keywords)

        wrapper: Any = update_wrapper(method, self.func)
        wrapper.register = self.register
        return wrapper

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)
