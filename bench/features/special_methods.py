"""Operators and builtins on instances of classes that define them, or leave them to `object`."""

# mypy: ignore-errors
TURNS = range(100)


class Base:
    pass


class Derived(Base):
    pass


class Number:
    def __init__(self, n: int) -> None:
        self.n = n

    def __add__(self, other: object) -> object:
        return self

    def __radd__(self, other: object) -> object:
        return self

    def __iadd__(self, other: object) -> object:
        return self

    def __neg__(self) -> object:
        return self

    def __eq__(self, other: object) -> object:
        return self.n == other.n

    def __lt__(self, other: object) -> object:
        return self.n < other.n

    def __hash__(self) -> object:
        return self.n

    def __bool__(self) -> object:
        return True

    def __len__(self) -> object:
        return self.n

    def __getitem__(self, index: object) -> object:
        return index

    def __setitem__(self, index: object, value: object) -> None:
        pass

    def __contains__(self, item: object) -> object:
        return True

    def __call__(self, a: object, b: object = 0) -> object:
        return a

    def __str__(self) -> object:
        return "number"

    def __int__(self) -> object:
        return self.n


class Countdown:
    def __init__(self, n: int) -> None:
        self.n = n

    def __iter__(self) -> object:
        return self

    def __next__(self) -> object:
        if not self.n:
            raise StopIteration
        self.n -= 1
        return self.n


BASE, DERIVED = Base(), Derived()
ONE, TWO = Number(1), Number(2)
VARIED = [type(f"Kind{i}", (Base,), {})() for i in range(20)] * 5


def call_object() -> object:
    return ONE(1)


def call_object_keyword() -> object:
    return ONE(1, b=2)


def operator_add() -> object:
    return ONE + TWO is None


def operator_reflected() -> object:
    return 1 + TWO is None


def operator_in_place() -> None:
    n = ONE
    for _ in TURNS:
        n += 1


def operator_negate() -> object:
    return -ONE is None


def operator_equal() -> object:
    return ONE == TWO


def operator_not_equal() -> object:
    return ONE != TWO


def operator_default_equal() -> object:
    return BASE == DERIVED


def operator_less() -> object:
    return ONE < TWO


def operator_greater_reflected() -> object:
    return ONE > TWO


def operator_hash() -> object:
    return hash(ONE)


def operator_bool() -> object:
    return 1 if ONE else 0


def operator_default_bool() -> object:
    return 1 if BASE else 0


def operator_len() -> object:
    return len(ONE)


def operator_getitem() -> object:
    return ONE[1]


def operator_setitem() -> None:
    for i in TURNS:
        ONE[i] = i


def operator_contains() -> object:
    return 1 in ONE


def operator_str() -> object:
    return str(ONE)


def operator_format() -> object:
    return f"{ONE}"


def operator_int() -> object:
    return int(ONE)


def operator_iterate() -> None:
    for _ in Countdown(100):
        pass


def operator_equal_in_list() -> object:
    return Number(3) in [ONE, TWO, ONE, TWO]


def operator_default_equal_in_list() -> object:
    return BASE in VARIED


def callable_object() -> object:
    return callable(ONE)
