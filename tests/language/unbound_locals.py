def attempt(function, *args):
    try:
        print(function(*args))
    except NameError as error:
        print(type(error).__name__, error)


def branch(a):
    if a:
        x = 1
    return x


def loop(items):
    for x in items:
        pass
    return x


def deleted_in_loop():
    x = 1
    for _ in range(2):
        y = x
        del x


def handler():
    try:
        x = 1 // 0
    except ZeroDivisionError as error:
        pass
    return error


def cleanup():
    try:
        x = int("")
    finally:
        return x


def short_circuit(a):
    if a or (x := 2):
        return x


def cell():
    def read():
        return x

    attempt(read)
    x = 1
    attempt(read)
    del x
    return x


def clause():
    return [1 for _ in [1] for y in y]


attempt(branch, 1)
attempt(branch, 0)
attempt(loop, [3])
attempt(loop, [])
attempt(short_circuit, 0)
attempt(short_circuit, 1)
for function in deleted_in_loop, handler, cleanup, cell, clause:
    attempt(function)
