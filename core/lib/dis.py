"""Shows the register code of a function."""

from __future__ import annotations

from _dis import instructions  # type: ignore[import-not-found]
from _opcodes import INTRINSICS, OPCODES  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["dis"]
_Code: Any = type((lambda: None).__code__)


def _operand(sort: str, value: Any) -> Any:
    """It is a register, a constant, an intrinsic or a plain number."""
    if sort == "i":
        return INTRINSICS.split()[value]
    return f"r{value}" if sort == "r" else repr(value) if sort == "c" else str(value)


def _add_code(lines: list[str], code: Any, title: object = None) -> None:
    if title is not None:
        lines += [""] * bool(lines) + [f"Disassembly of {title}:"]
    names, last_line, inner = OPCODES.split(), 0, []
    for offset, line, opcode, target, *operands in instructions(code):
        name = "".join(["_" * letter.isupper() + letter.upper() for letter in names[opcode]])[1:]
        shown = list(map(_operand, operands[::2], operands[1::2])) + [f"to {target}"] * (target >= 0)
        lines.append(f"{'' if line == last_line else line:>4}{offset:6} {name:33}{', '.join(shown)}".rstrip())
        last_line = line
        inner += [value for value in operands if isinstance(value, _Code) and value not in inner]
    for nested in inner:
        _add_code(lines, nested, nested)


def _code_of(subject: Any) -> Any:
    """The code of a function, method, generator or coroutine, or code itself."""
    for name in "__func__", "__code__", "gi_code", "cr_code", "ag_code":
        subject = getattr(subject, name, subject)
    return subject if isinstance(subject, _Code) else None


def dis(x: Any, *, file: Any = None) -> None:
    lines: list[str] = []
    if code := _code_of(compile(x, "<dis>", "exec") if isinstance(x, str) else x):
        _add_code(lines, code)
    elif hasattr(x, "__dict__"):
        for name, member in vars(x).items():
            if code := _code_of(member):
                _add_code(lines, code, name)
    else:
        raise TypeError(f"don't know how to disassemble {type(x).__name__} objects")
    print("".join([line + "\n" for line in lines]), end="", file=file)
