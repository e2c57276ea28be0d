"""Prints and takes apart tracebacks. Exceptions are laid out by the interpreter's own printer."""

from __future__ import annotations

import sys

import _traceback  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from types import FrameType, TracebackType
    from typing import Any

_ABSENT: Any = object()
_MOST_REPEATS = 3


class FrameSummary:
    def __init__(self, filename: str, lineno: int, name: str, *, line: str | None = None) -> None:
        self.filename, self.lineno, self.name, self._line = filename, lineno, name, line

    @property
    def line(self) -> str:
        if self._line is None:
            self._line = _traceback.source_line(self.filename, self.lineno)
        return self._line.strip()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, index: Any) -> Any:
        return tuple(iter(self))[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, (FrameSummary, tuple)) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list):  # type: ignore[type-arg]
    @classmethod
    def extract(cls, frame_gen: Iterable[tuple[FrameType, int]], *, limit: int | None = None) -> StackSummary:
        frames = [FrameSummary(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frame_gen]
        if limit is None and (default := getattr(sys, "tracebacklimit", None)) is not None:
            limit = max(default, 0)
        return cls(frames if limit is None else frames[:limit] if limit >= 0 else frames[limit:])

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> StackSummary:
        return cls(FrameSummary(filename, lineno, name, line=line) for filename, lineno, name, line in a_list)

    def format(self) -> list[str]:
        entries: list[str] = []
        repeats = 0
        for index, frame in enumerate(self):
            if repeats < _MOST_REPEATS:
                source = f"    {frame.line}\n" if frame.line else ""
                entries.append(f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n{source}')
            repeats += 1
            if self[index + 1 : index + 2] != [frame]:
                if (hidden := repeats - _MOST_REPEATS) > 0:
                    entries.append(f"  [Previous line repeated {hidden} more time{'s' * (hidden > 1)}]\n")
                repeats = 0
        return entries


class _Text(list):  # type: ignore[type-arg]
    write = list.append


def _entries(text: str) -> list[str]:
    """Splits text into lines, but keeps a frame together with its source."""
    entries: list[str] = []
    for line in text.split("\n")[:-1]:
        if line.startswith("    ") and entries and entries[-1].startswith('  File "') and ", in " in entries[-1]:
            entries[-1] += line + "\n"
        else:
            entries.append(line + "\n")
    return entries


def _print(entries: list[str], file: Any) -> None:
    print("".join(entries), end="", file=sys.stderr if file is None else file)


def walk_tb(tb: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def walk_stack(f: FrameType | None) -> Iterator[tuple[FrameType, int]]:
    frame = sys._getframe(1) if f is None else f
    frames = [(frame, frame.f_lineno)]
    while caller := frames[-1][0].f_back:
        frames.append((caller, caller.f_lineno))
    return iter(frames)


def extract_stack(f: FrameType | None = None, limit: int | None = None) -> StackSummary:
    stack = StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)
    stack.reverse()
    return stack


def format_stack(f: FrameType | None = None, limit: int | None = None) -> list[str]:
    return extract_stack(f or sys._getframe(1), limit).format()


def print_stack(f: FrameType | None = None, limit: int | None = None, file: Any = None) -> None:
    _print(format_stack(f or sys._getframe(1), limit), file)


def extract_tb(tb: TracebackType | None, limit: int | None = None) -> StackSummary:
    return StackSummary.extract(walk_tb(tb), limit=limit)


def format_list(extracted_list: Iterable[Any]) -> list[str]:
    return StackSummary.from_list(extracted_list).format()


def print_list(extracted_list: Iterable[Any], file: Any = None) -> None:
    _print(format_list(extracted_list), file)


def format_tb(tb: TracebackType | None, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def print_tb(tb: TracebackType | None, limit: int | None = None, file: Any = None) -> None:
    _print(format_tb(tb, limit), file)


def format_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, chain: bool = True
) -> list[str]:
    if (value is _ABSENT) != (tb is _ABSENT):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _ABSENT:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, getattr(exc, "__traceback__", None)
    _traceback.write_exception(text := _Text(), value, tb, limit, chain)
    return _entries("".join(text))


def format_exception_only(exc: Any, /, value: Any = _ABSENT) -> list[str]:
    _traceback.write_summary(text := _Text(), exc if value is _ABSENT else value)
    return _entries("".join(text))


def print_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, file: Any = None, chain: bool = True
) -> None:
    _print(format_exception(exc, value, tb, limit, chain), file)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    _print([format_exc(limit, chain)], file)
