import sys


def returns():
    x = 1
    try:
        try:
            return x
        finally:
            x = 2
            print("inner")
    finally:
        print("outer", x)


def overrides():
    try:
        raise KeyError
    finally:
        return repr(sys.exception())


def cancelled_return():
    try:
        try:
            return "first"
        finally:
            for _ in range(1):
                try:
                    return "second"
                finally:
                    break
    finally:
        pass


def loops():
    n = 0
    while n < 4:
        n += 1
        try:
            if n == 1:
                continue
            if n == 3:
                break
        except ValueError:
            pass
        else:
            print("else", n)
        finally:
            print("finally", n)
    else:
        print("not reached")


def returns_exception():
    try:
        1 // 0
    except ZeroDivisionError as error:
        return error
    finally:
        print(sys.exception())


def not_caught_by_own_handler():
    try:
        return
    except ValueError:
        print("not reached")
    finally:
        raise ValueError("from finally")


print(returns(), overrides(), cancelled_return(), loops(), type(returns_exception()))
try:
    not_caught_by_own_handler()
except ValueError as error:
    print(error)
try:
    try:
        raise KeyError(1)
    except KeyError as first:
        raise IndexError(2)
except IndexError as second:
    print(repr(second.__context__), "first" in globals())
print("second" in globals(), sys.exception())
