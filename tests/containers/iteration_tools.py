# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from itertools import *

is_small = lambda number: number < 3
for tool in (
    islice(count(5, 0.5), 3),
    islice(cycle("ab"), 1, 8, 3),
    repeat("x", 2),
    chain("ab", [], [1]),
    chain.from_iterable(["ab", "c"]),
    accumulate([1, 2, 3]),
    accumulate([3, 1], max, initial=2),
    compress("abc", [1, 0, 1]),
    dropwhile(is_small, [1, 5, 1]),
    takewhile(is_small, [1, 5, 1]),
    filterfalse(None, [0, 1, ""]),
    starmap(pow, [(2, 3)]),
    zip_longest("ab", "c", fillvalue="-"),
    pairwise("abc"),
    batched("abcde", 2),
    product("ab", [0, 1]),
    product("ab", repeat=0),
    permutations("abc"),
    permutations("abcd", 2),
    combinations("abcd", 3),
    combinations("a", 2),
    combinations_with_replacement("abc", 2),
    ((key, "".join(group)) for key, group in groupby("aAbcC", str.lower)),
    map(list, tee(iter("ab"), 3)),
):
    print(list(tool))
print(count(1), count(1, 2), repeat(1, 2), type(chain()))
for action in (
    lambda: islice("a", -1),
    lambda: islice("a", -1, 1),
    lambda: islice("a", 0, 1, 0),
    lambda: islice("a"),
    lambda: count("a"),
    lambda: list(batched("abc", 2, strict=True)),
    lambda: combinations("a", -1),
    lambda: cycle(iterable=1),
):
    attempt(action)
