"""The data that the tables of containers share."""

# ruff: noqa: B905
# mypy: ignore-errors
import collections
import sys

N = 37
SIZE = 100 if sys.platform == "rp2" else 2000
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
ORDERED = list(range(SIZE))
MANY = [(i * i * 37 + i * 11) % 10007 for i in ORDERED]
FLOATS = [i / 7 for i in MANY]
WORDS = [f"w{i}" for i in MANY]
PAIRS = [(i % 13, i) for i in MANY]
TABLE = dict(zip(WORDS, MANY))
Point = collections.namedtuple("Point", ("x", "y"))


class Thing:
    def __init__(self, rank: int) -> None:
        self.rank = rank

    def __lt__(self, other: "Thing") -> bool:
        return self.rank < other.rank


THINGS = [Thing(i) for i in MANY]
