"""For the sweep of interrupts: prints lines whose last statement would keep a built-in busy for hours."""

from typing import Any

HELPERS = """
import collections, functools, gc, io, json, math, operator, re, sys
from itertools import *

def doubled(wrap, a):
    "Each level holds the one below twice, so there are 2**40 ways to the bottom."
    for _ in range(40): a = wrap(a)
    return a
def twins(wrap, a): return doubled(wrap, a), doubled(wrap, a)
def cls(*bases): return type('C', bases, {})
def posing(*bases): made = cls()(); made.__bases__ = bases; return made
def run(iterator):
    for _ in iterator: pass
def tree(n):
    if n: yield from tree(n - 1); yield from tree(n - 1)
class Phoenix:
    def __del__(self): Phoenix(); gc.collect()
"""
LINES = """
a = doubled(lambda a: (a, a), int); isinstance('', a)
a = doubled(lambda a: (a, a), int); issubclass(str, a)
a = doubled(lambda a: posing(a, a), int); issubclass(a, str)
a = doubled(lambda a: (a, a), 1); hash(a)
a = ((1,) * 100_000,) * 100_000; hash(a)
a = doubled(lambda a: slice(a, a), 1); hash(a)
a, b = twins(lambda a: (a, a), 1); a == b
a, b = twins(lambda a: {1: a, 2: a}, 1); a == b
a, b = twins(lambda a: frozenset([(a, 1), (a, 2)]), 1); a == b
a, b = twins(lambda a: dict[a, a], int); a == b
a = doubled(lambda a: [a, a], 1); repr(a)
a = doubled(lambda a: [a, a], 1); json.dumps(a)
a = doubled(lambda a: dict[a, a], int); repr(a)
a = doubled(lambda a: OSError(a, a), 1); str(a)
a = doubled(lambda a: functools.partial(max, a, a), 1); repr(a)
a = doubled(lambda a: ExceptionGroup('', [a, a]), KeyError()); a.subgroup(ValueError)
a = doubled(lambda a: map(max, a, a), repeat(1)); next(a)
a = doubled(lambda a: compress(a, a), repeat(1)); next(a)
root = cls(cls()); a = doubled(lambda a: cls(cls(a), cls(a)), root); root.__bases__ = (cls(),)
bases = [cls() for _ in range(1000)]; cls(*bases)
list(tree(60))
run(range(10**30))
run(repeat(0))
Phoenix(); gc.collect(); any(0 for _ in iter(int, 1))
1.5 in range(10**15)
sum(range(10**15))
any(repeat(0))
set(repeat(1))
dict(repeat((1, 1)))
collections.deque(count(), 0)
next(filter(None, repeat(0)))
next(dropwhile(bool, repeat(1)))
next(chain.from_iterable(repeat(())))
a = groupby(repeat(1)); next(a); next(a)
functools.reduce(max, repeat(1))
math.fsum(repeat(0.0))
io.BytesIO().writelines(repeat(b''))
3 ** 10**7
math.comb(10**7, 5 * 10**6)
a = 'a' * 10**6; re.search('(a*)\\\\1b', a)
"""

variables: dict[str, Any] = {}
exec(HELPERS, variables)
prepared: list[Any] = []


def prepare(line: bytes) -> None:
    setup, _, statement = line.decode().rpartition("; ")
    exec(setup, variables)
    prepared.append(compile(statement, statement, "exec"))


def run() -> None:
    exec(prepared.pop(), variables)


print(LINES.strip())
