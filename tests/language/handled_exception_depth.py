import sys


def descend(depth):
    try:
        raise KeyError(depth)
    except KeyError as error:
        context = error.__context__
    return descend(depth - 1) if depth else context


print(repr(descend(20)))
try:
    raise ValueError("outer")
except ValueError:
    print(repr(descend(20)))
print(repr(descend(20)), sys.exception())


def resumed_inside_a_handler():
    try:
        raise OSError("kept")
    except OSError:
        yield
        yield descend(3)


generator = resumed_inside_a_handler()
next(generator)
print(sys.exception(), repr(next(generator)))
