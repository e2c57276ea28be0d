"""Generators, coroutines and comprehensions."""

# mypy: ignore-errors
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
PAIRS = [(i, i % 7) for i in TURNS]


def count(n: int) -> object:
    for i in range(n):
        yield i + 1


def delegate(n: int, depth: int) -> object:
    yield from delegate(n, depth - 1) if depth else count(n)


def echo(value: object) -> object:
    while True:
        value = yield value


async def leaf(n: int) -> object:
    return n


async def branch(n: int) -> object:
    return await leaf(n) + await leaf(n)


ECHO = echo(0)
next(ECHO)


def generator_for() -> None:
    for _ in count(100):
        pass


def generator_short() -> None:
    for _ in count(1):
        pass


def generator_abandoned() -> object:
    return next(count(5))


def generator_next() -> None:
    numbers = count(100)
    for _ in TURNS:
        next(numbers)


def generator_send() -> object:
    return ECHO.send(1)


def generator_close() -> None:
    numbers = count(5)
    next(numbers)
    numbers.close()


def generator_to_list() -> object:
    return list(count(100))


def generator_yield_from() -> object:
    return sum(delegate(100, 3))


def generator_expression_sum() -> object:
    return sum(i * 2 for i in TURNS)


def generator_expression_any() -> object:
    return any(i > 8 for i in FEW)


def generator_expression_join() -> object:
    return "".join("ab" for _ in TURNS)


def coroutine_await() -> object:
    try:
        branch(1).send(None)
    except StopIteration as stop:
        return stop.value


def comprehension_list() -> object:
    return [i * 2 for i in TURNS if i & 1]


def comprehension_short() -> object:
    return [i for i in FEW]


def comprehension_nested() -> object:
    return [[i * j for j in FEW] for i in FEW]


def comprehension_dict() -> object:
    return {a: b for a, b in PAIRS}


def comprehension_set() -> object:
    return {b for _, b in PAIRS}


def unpack_generator() -> object:
    a, b, c = count(3)
    return c
