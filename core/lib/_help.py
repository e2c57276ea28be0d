"""The built-in function `help`."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WELCOME = """\
This is Anthill, Python 3 for microcontrollers.

  help(x)          describes a module, a class, a function or any other object
  help("modules")  lists the modules that are built in
  dir(x)           lists the names in x

At the prompt, Tab completes a name, Ctrl-C interrupts and Ctrl-E starts paste mode."""

_HAS_STAR, _HAS_DOUBLE_STAR = 4, 8
_Function: "Any" = type(lambda: None)


def _heading(name: str, value: object) -> str:
    value = getattr(value, "__func__", value)
    if isinstance(value, type):
        return f"class {name}({', '.join([base.__name__ for base in value.__bases__])})"
    if isinstance(value, _Function):
        return f"{name}({', '.join(_parameters(value))})"
    if callable(value):
        return name + "(...)"
    if hasattr(value, "__get__"):
        return name
    text = repr(value)
    return f"{name} = {text if len(text) <= 60 else text[:57] + '...'}"


def _parameters(function: "Any") -> list[str]:
    code = function.__code__
    count, keywords = code.co_argcount, code.co_kwonlyargcount
    names = list(code.co_varnames[: count + keywords])
    defaults = dict(zip(reversed(names[:count]), reversed(function.__defaults__ or ()), strict=False))
    defaults.update(function.__kwdefaults__ or {})
    shown = [f"{name}={defaults[name]!r}" if name in defaults else name for name in names]
    rest = iter(code.co_varnames[count + keywords :])
    if code.co_flags & _HAS_STAR or keywords:
        shown.insert(count, "*" + (next(rest) if code.co_flags & _HAS_STAR else ""))
    if code.co_flags & _HAS_DOUBLE_STAR:
        shown.append("**" + next(rest))
    if code.co_posonlyargcount:
        shown.insert(code.co_posonlyargcount, "/")
    return shown


def _describe(heading: str, value: object, margin: str) -> None:
    print(margin + heading)
    text = getattr(value, "__doc__", None)
    if isinstance(text, str) and text is not type(value).__doc__:
        for line in text.strip().splitlines():
            print(f"{margin}    {line}".rstrip())


def help(*request: object) -> None:
    """Prints what an object is, its docstring and its public members. A str is the name of a module."""
    if len(request) > 1:
        raise TypeError(f"help expected at most 1 argument, got {len(request)}")
    if not request:
        return print(_WELCOME)
    subject = request[0]
    if isinstance(subject, str):
        if subject == "modules":
            return print(*sorted([name for name in sys.builtin_module_names if name[0] != "_"]), sep="\n")
        __import__(subject)
        subject = sys.modules[subject]
    is_module = isinstance(subject, type(sys))
    if not is_module and not (callable(subject) and hasattr(subject, "__name__")):
        subject = type(subject)
    name = getattr(subject, "__name__", "?")
    _describe("module " + name if is_module else _heading(name, subject), subject, "")
    if is_module or isinstance(subject, type):
        print()
        for name in dir(subject):
            member = getattr(subject, name, None)
            if name[0] != "_" or name == "__init__" and isinstance(member, _Function):
                _describe(_heading(name, member), member, "    ")
