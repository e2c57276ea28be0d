"""Ranges, loops, and the builtins that go through a collection or ask about an object."""

# ruff: noqa: B007, B015, B905
# mypy: ignore-errors

from _samples import FEW, FLOATS, MANY, SIZE, THINGS, TURNS, WORDS, N, Thing


def range_short_loop() -> None:
    for _ in TURNS:
        for i in range(1, 4):
            pass


def range_length() -> None:
    r = range(3, 99, 2)
    for _ in TURNS:
        len(r)


def range_index() -> None:
    r = range(3, 999, 2)
    for i in TURNS:
        r[i]


def range_contains() -> None:
    r = range(3, 99, 2)
    for i in TURNS:
        i in r


def range_reversed() -> None:
    for i in reversed(range(SIZE)):
        pass


def loop_enumerate() -> None:
    for i, item in enumerate(MANY):
        pass


def loop_enumerate_few() -> None:
    for _ in TURNS:
        for i, item in enumerate(FEW):
            pass


def loop_zip() -> None:
    for a, b in zip(MANY, WORDS):
        pass


def loop_zip_few() -> None:
    for _ in TURNS:
        for a, b in zip(FEW, FEW):
            pass


def loop_reversed() -> None:
    for item in reversed(MANY):
        pass


def loop_map() -> None:
    for item in map(abs, MANY):
        pass


def loop_map_lambda() -> None:
    for item in map(lambda i: i, MANY):
        pass


def loop_filter() -> None:
    for item in filter(None, MANY):
        pass


def iter_next() -> object:
    return next(iter(FEW))


def builtin_len() -> object:
    return len(FEW)


def builtin_min_of_two() -> object:
    return min(N, 50)


def builtin_max_large() -> object:
    return max(MANY)


def builtin_max_floats() -> object:
    return max(FLOATS)


def builtin_max_by_key() -> object:
    return max(THINGS, key=lambda thing: thing.rank) is None


def builtin_max_generator() -> object:
    return max(i for i in MANY)


def builtin_sum_few() -> object:
    return sum(FEW)


def builtin_sum_floats() -> object:
    return sum(FLOATS)


def builtin_sum_bools() -> object:
    return sum(i > 99 for i in MANY)


def builtin_sum_range() -> object:
    return sum(range(SIZE))


def builtin_sum_generator() -> object:
    return sum(i for i in MANY)


def builtin_all() -> object:
    return all(WORDS)


def builtin_any_generator() -> object:
    return any(i < 0 for i in MANY)


def builtin_isinstance() -> None:
    for i in TURNS:
        isinstance(i, int)
        isinstance(i, (str, float))


def builtin_issubclass() -> object:
    return issubclass(bool, int)


def builtin_getattr() -> None:
    thing = THINGS[0]
    for _ in TURNS:
        getattr(thing, "rank", None)


def builtin_hasattr_missing() -> None:
    thing = THINGS[0]
    for _ in TURNS:
        hasattr(thing, "other")


def builtin_setattr() -> None:
    thing, name = Thing(0), "rank"
    for i in TURNS:
        setattr(thing, name, i)


def builtin_id() -> object:
    return id(FEW) is None


def builtin_type() -> object:
    return type(N)


def builtin_callable() -> object:
    return callable(len)


def builtin_bool() -> object:
    return bool(N)


def range_equal() -> object:
    return TURNS == range(100)
