"""Raising and catching exceptions, and the `with` statement."""

# ruff: noqa: B018
# mypy: ignore-errors

N = 37
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
OPTIONS = {"b": 2, "c": 3}


def three(a: object, b: object = 0, c: object = 0) -> object:
    return a


def fail(depth: int) -> None:
    if depth:
        fail(depth - 1)
    raise ValueError("bad")


def count(n: int) -> object:
    for i in range(n):
        yield i + 1


class Plain:
    pass


class Swallowing:
    def __enter__(self) -> object:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> object:
        return True


class Failure(Exception):
    def __init__(self, code: object) -> None:
        super().__init__("failure")
        self.code = code


PLAIN, SWALLOWING = Plain(), Swallowing()


def exception_none_raised() -> None:
    for i in TURNS:
        try:
            three(i)
        except ValueError:
            pass
        finally:
            i = 0


def exception_class() -> None:
    try:
        raise ValueError
    except ValueError:
        pass


def exception_message() -> object:
    try:
        raise ValueError("bad")
    except (KeyError, ValueError) as error:
        return str(error)


def exception_own_class() -> object:
    try:
        raise Failure(1)
    except Failure as error:
        return error.code


def exception_through_calls() -> None:
    try:
        fail(5)
    except ValueError:
        pass


def exception_raised_again() -> None:
    try:
        try:
            fail(0)
        except ValueError:
            raise
    except ValueError:
        pass


def exception_chained() -> None:
    try:
        try:
            fail(0)
        except ValueError as error:
            raise KeyError(1) from error
    except KeyError:
        pass


def exception_key() -> None:
    try:
        OPTIONS["z"]
    except KeyError:
        pass


def exception_index() -> None:
    try:
        FEW[N]
    except IndexError:
        pass


def exception_attribute() -> None:
    try:
        PLAIN.missing
    except AttributeError:
        pass


def exception_zero_division() -> None:
    try:
        N // 0
    except ZeroDivisionError:
        pass


def exception_bad_int() -> None:
    try:
        int("x")
    except ValueError:
        pass


def exception_type() -> None:
    try:
        N + "x"
    except TypeError:
        pass


def exception_os() -> object:
    try:
        raise OSError(5, "failed")
    except OSError as error:
        return error.errno


def exception_stop_iteration() -> None:
    try:
        next(count(0))
    except StopIteration:
        pass


def exception_group() -> None:
    try:
        raise ExceptionGroup("both", [ValueError(), KeyError()])
    except* ValueError:
        pass
    except* KeyError:
        pass


def with_class() -> None:
    with SWALLOWING:
        pass


def with_exception() -> None:
    with SWALLOWING:
        raise ValueError
