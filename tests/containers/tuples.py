def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


pair = (1, "a")
print(pair, (1,), (), pair + (2,), pair * 2, 0 * pair, pair[::-1], pair[-1], pair.index("a"), pair.count(1.0))
print(tuple(pair) is pair, pair[:] is pair, tuple("ab"), tuple(), hash((1, 2.0)) == hash((1.0, 2)))
print((1, 2) < (1, 2, 0), (2,) > (1, 9), (float("nan"),) == (float("nan"),))
inner = []
outer = (inner,)
inner.append(outer)
print(outer)


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


point = Point(3, 4)
point.label = "corner"
print(point, point.label, type(point[:]).__name__, type(point + ()).__name__, {(3, 4): "found"}[point])
for action in (lambda: pair[2], lambda: pair[None], lambda: pair.index(5), lambda: pair + [1], lambda: hash(outer)):
    attempt(action)
