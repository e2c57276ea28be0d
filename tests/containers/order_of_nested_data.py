from collections import namedtuple
from heapq import heapify

Point = namedtuple("Point", "x y")


class Contrary(Point):
    def __eq__(self, other):
        return False


class Declining:
    def __lt__(self, other):
        print("lt")
        return NotImplemented

    def __gt__(self, other):
        print("gt")
        return True


print(sorted([Point(2, 1.5), Point(1, "a"), Point(2, 1)]), Point(1, 2) == Point(1.0, 2), Point(1, 2) != Point(1, 2))
print(Contrary(1, 2) == Contrary(1, 2), Contrary(1, 2) <= Contrary(1, 2))
print([Contrary(1, 2), 0] < [Contrary(1, 2), 1], [Point(1, 2), 0] < [Point(1, 2), 1])
heapify([Declining(), Declining()])
print(sorted([[1, [2**70]], [1, [True]], [1], [0.5, []]]), max([(1, 2**64), (1, 2**64 + 1)]))
nan = float("nan")
print([[nan]] == [[nan]], [[nan]] == [[float("nan")]], (nan, 1) < (nan, 2), 2**53 + 1 > 2.0**53, 3 < 3.5)
prefix = "abcdefgh" * 9
words = [prefix[:length] + end for length in (0, 7, 8, 9, 64, 72) for end in ("", "\0", "z", "é")]
print(all(a <= b for ordered in [sorted(words[::-1])] for a, b in zip(ordered, ordered[1:])))
try:
    [(1, 2)] < [[1, 2]]
except TypeError as error:
    print(error)
