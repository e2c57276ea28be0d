# needs: library
import random
from random import choice, choices, getrandbits, randint, randrange, sample


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


for seed in (0, -42, 1 << 100):
    random.seed(seed)
    print(random.random(), getrandbits(5), getrandbits(32), getrandbits(100), random.randbytes(5))
show("randint(1, 6)", "randrange(10)", "randrange(100, 0, -7)", "randrange(1 << 70)", "choice('abcdef')")
show("sample(range(10), 4)", "sample(range(1000), 7)", "sample('ab', 3, counts=[2, 3])", "choices('abc', k=4)")
show("choices('abc', [1, 0, 5], k=4)", "random.uniform(1, 2)", "random.triangular(0, 10, 2)")
cards = list(range(10))
random.shuffle(cards)
print(cards)
for draw in (random.gauss, random.gauss, random.normalvariate, random.lognormvariate, random.weibullvariate):
    print(f"{draw(1, 2):.12g} {random.expovariate(2):.12g} {random.paretovariate(3):.12g}")
state = random.getstate()
first = random.random()
random.setstate(state)
print(random.random() == first, random.Random(7).random(), random.Random().random() < 1)
show("randrange(0)", "randint(2, 1)", "randrange(1.5)", "randrange(0, 5, 0)", "choice([])", "sample([1], 2)", "getrandbits(-1)")
