"""The modules `functools`, `operator` and `itertools`."""

# ruff: noqa: B007, B905
# mypy: ignore-errors
import sys

from _samples import FEW, FLOATS, MANY, ORDERED, PAIRS, SIZE, THINGS, TURNS, WORDS, N

if sys.implementation.name != "micropython":
    import functools
    import itertools
    import operator


def functools_cache_hit() -> None:
    f = functools.cache(abs)
    for i in MANY:
        f(i & 7)


def functools_lru_hit() -> None:
    f = functools.lru_cache(16)(max)
    for i in MANY:
        f(i & 7, 1)


def functools_lru_miss() -> None:
    f = functools.lru_cache(16)(abs)
    for i in MANY:
        f(i)


def functools_partial_create() -> object:
    return functools.partial(max, N) is None


def functools_partial_call() -> None:
    f = functools.partial(max, 1)
    for i in TURNS:
        f(i)


def functools_reduce() -> object:
    return functools.reduce(operator.add, MANY)


def functools_cmp_to_key() -> object:
    return sorted(MANY, key=functools.cmp_to_key(lambda a, b: a - b))


def operator_itemgetter() -> object:
    return list(map(operator.itemgetter(1), PAIRS))


def operator_attrgetter() -> object:
    return list(map(operator.attrgetter("rank"), THINGS)) is None


def operator_methodcaller() -> object:
    return list(map(operator.methodcaller("upper"), WORDS))


def operator_mul() -> object:
    return sum(map(operator.mul, FLOATS, FLOATS)) is None


def itertools_accumulate() -> object:
    return list(itertools.accumulate(MANY))


def itertools_batched() -> object:
    return list(itertools.batched(MANY, 4, strict=False))


def itertools_chain() -> object:
    return list(itertools.chain(MANY, WORDS))


def itertools_combinations() -> object:
    return list(itertools.combinations(range(10), 3))


def itertools_compress() -> object:
    return list(itertools.compress(MANY, MANY))


def itertools_count_islice() -> object:
    return list(itertools.islice(itertools.count(), SIZE))


def itertools_cycle() -> object:
    return list(itertools.islice(itertools.cycle(FEW), SIZE))


def itertools_groupby() -> None:
    for key, group in itertools.groupby(ORDERED, lambda i: i // 4):
        list(group)


def itertools_pairwise() -> object:
    return list(itertools.pairwise(MANY))


def itertools_permutations() -> object:
    return list(itertools.permutations(FEW))


def itertools_product() -> object:
    return list(itertools.product(FEW, repeat=3))


def itertools_repeat() -> None:
    for _ in itertools.repeat(None, SIZE):
        pass


def itertools_starmap() -> object:
    return list(itertools.starmap(max, PAIRS))


def itertools_takewhile() -> object:
    return list(itertools.takewhile(lambda i: i >= 0, MANY))


def itertools_tee() -> object:
    return list(zip(*itertools.tee(MANY)))


def itertools_zip_longest() -> object:
    return list(itertools.zip_longest(MANY, FEW))
