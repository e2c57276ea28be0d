# Short sequences are compared without a method, which must not change any answer.
from collections import namedtuple

nan = float("nan")
samples = [(), (1,), (1, 2), (1, 2.5), (1.0, 2), (1, "a"), (True, 2), (nan,), (1, (2, 3)), (1, (2, 4)), (1, [2, 3])]
samples += [(1, ((2,),)), (1, ((3,),)), (1, None), tuple(range(20)), (*range(19), 0)]
for kind in tuple, list:
    for left in map(kind, samples):
        row = ""
        for right in map(kind, samples):
            row += "01"[left == right] + "01"[left != right]
            try:
                row += "01"[left < right] + "01"[left <= right] + ("1 " if left > right else "0 ")
            except TypeError:
                row += "??? "
        print(row)

Point = namedtuple("Point", "x y")
for _ in range(2):
    x, y = Point(1, 2)
    print(x, y, Point(1, 2)[1], Point(1, 2) < Point(1, 3), Point(1, 2) == Point(1, 2), sorted([Point(2, 0), Point(1, 5)]))
    Point.__lt__ = lambda self, other: self.y < other.y
    Point.__eq__ = lambda self, other: "asked"
    Point.__iter__ = lambda self: iter("ab")
    Point.__getitem__ = lambda self, index: "item"
