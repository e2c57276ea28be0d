x = "kept"
print([x * 2 for x in range(5) if x % 2 if x > 1], x)
print({x: y for x, *y in ["ab", "cde"]}, sorted({x % 2 for x in range(4)}))
print([(x, y) for x in range(3) for y in range(x)], [[y for y in range(x)] for x in range(3)])
print([(locals()["x"], eval("x + 1"), "print" in locals()) for x in range(2)], locals() is globals())
print([last := x for x in range(3)], last)


def function(x):
    doubled = [x + x for x in x]
    total = 0
    sums = list(total := total + n for n in range(4))
    return x, doubled, sums, total


class Body:
    x = "class"
    letters = [letter for letter in x]
    outside = [x for _ in range(1)]
    cells = [f() for f in [lambda: i for i in range(2)]]


print(function("ab"), Body.letters, Body.outside, Body.cells, hasattr(Body, "letter"))


def source():
    print("first iterable is evaluated at once")
    return [1, 2]


lazy = (print("item", n) for n in source())
print("made")
list(lazy)
try:
    (n for n in 5)
except TypeError as error:
    print(error)
