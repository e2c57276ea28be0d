# host only: shows source lines
import sys
import traceback


def show(action):
    try:
        action()
    except BaseException:
        for line in traceback.format_exc().splitlines():
            # Anthill does not mark columns in a frame.
            if line.strip(" |~^") or "~" not in line and "^^" not in line:
                print(line.replace(__file__, "FILE"))


def chained():
    try:
        try:
            raise KeyError("first")
        except KeyError:
            raise ValueError
    except ValueError as error:
        final = OSError(2, "third")
        final.add_note("a note\nof two lines")
        raise final from error


def grouped():
    try:
        chained()
    except OSError as error:
        inner = ExceptionGroup("inner", [TypeError(1)])
        raise ExceptionGroup("outer", [error, inner]) from None


def descend(depth):
    if not depth:
        raise Unprintable
    descend(depth - 1)


class Unprintable(Exception):
    def __str__(self):
        raise TypeError


def circular():
    first, second = KeyError(1), KeyError(2)
    first.__cause__, second.__cause__ = second, first
    raise first


for action in (chained, grouped, lambda: descend(10), circular, lambda: prnt, lambda: [].apend, lambda: time):
    show(action)
print(traceback.format_exception_only(SyntaxError("bad", ("f.py", 3, 7, "  x = y z\n", 3, 10))))
try:
    descend(1)
except Unprintable as error:
    print([(frame.name, frame.line) for frame in traceback.extract_tb(error.__traceback__, -2)])
