"""The `match` statement, and unpacking."""

# ruff: noqa: F841
# mypy: ignore-errors
N = 37
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
TRIPLE = (1, 2, 3)
PAIRS = [(i, i % 7) for i in TURNS]
OPTIONS = {"b": 2, "c": 3}
RECORD = {"kind": "move", "x": 1, "y": 2}


class Base:
    __match_args__ = ("x", "y")

    def __init__(self, x: object = 1, y: object = 2) -> None:
        self.x, self.y = x, y


class Derived(Base):
    pass


class Unrelated:
    pass


DERIVED = Derived()


def match_literal() -> object:
    match N:
        case 1 | 2:
            return 1
        case "a":
            return 2
        case 37:
            return 3


def match_sequence() -> object:
    match FEW:
        case [a, b]:
            return a
        case [5, b, *rest]:
            return rest


def match_mapping() -> object:
    match RECORD:
        case {"kind": "stop"}:
            return 0
        case {"kind": "move", "x": x}:
            return x


def match_class() -> object:
    match DERIVED:
        case Unrelated():
            return 0
        case Base(1, y=y):
            return y


def match_builtin_class() -> object:
    match N:
        case str(text):
            return text
        case int(number):
            return number


def unpack_pairs() -> None:
    for a, b in PAIRS:
        a, b = b, a


def unpack_star() -> object:
    first, *middle, last = FEW
    return middle


def unpack_into_list() -> object:
    return [*FEW, *TRIPLE]


def unpack_into_dict() -> object:
    return {**OPTIONS, **RECORD}
