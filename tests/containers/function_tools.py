# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


import operator
from functools import *

print(reduce(operator.mul, range(1, 6)), reduce(operator.concat, [], "x"), operator.mod(7, 4), operator.__not__(0))
attempt(lambda: reduce(max, []))
getter = operator.attrgetter("start.real", "stop")
print(getter, getter(range(2, 5)), operator.itemgetter(-1)("ab"), operator.methodcaller("split", sep="b")("abc"))
print(operator.length_hint(iter([1])), operator.countOf("aba", "a"), operator.iadd([1], (2,)))
rounded = partial(partial(round, ndigits=1), 2.56)
print(rounded(), rounded(ndigits=0), rounded)
print(sorted([1, 3, 2], key=cmp_to_key(lambda left, right: right - left)))


@lru_cache(2)
def square(number):
    "Multiplies."
    return number * number


@cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print([square(number) for number in (1, 2, 1, 3, 2, 1)], square.cache_info(), square.__name__, square.__doc__, fibonacci(90))

for name in "lt", "le", "gt", "ge":
    members = {"__init__": lambda self, rank: setattr(self, "rank", rank), "__eq__": lambda a, b: a.rank == b.rank}
    members[f"__{name}__"] = lambda a, b: getattr(operator, name)(a.rank, b.rank)
    Ranked = total_ordering(type("Ranked", (), members))
    print([int(getattr(Ranked(1), f"__{op}__")(Ranked(rank))) for op in ("lt", "le", "gt", "ge") for rank in range(3)])


class Sensor:
    @cached_property
    def offset(self):
        print("calibrating")
        return 4

    def scaled(self, factor):
        return self.offset * factor

    doubled = partialmethod(scaled, 2)


@singledispatch
def describe(value):
    return "thing"


@describe.register
def _(value: int | float):
    return "number"


describe.register(list, len)
sensor = Sensor()
print(sensor.offset, sensor.doubled(), describe(True), describe([1]), describe(""))
