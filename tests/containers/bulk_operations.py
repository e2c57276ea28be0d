from collections import deque


class Pair:
    def __len__(self):
        raise ValueError("only its iterator is asked")

    def __iter__(self):
        return iter("kv")


print(dict([Pair(), [1, 2]], z=3))
print(list(range(9, -3, -4)), list(range(3, 3)), list(range(2**30 - 2, 2**30 + 1)), len(range(-(2**29), 2**30 - 1, 7)))
print(sum([True, 2, False]), sum(n > 1 for n in range(5)), sum([], True), sum([0.5, True]), sum([True], False))
for steps in (1, -1, 13, -13, 20, 39, 41):
    queue = deque(range(40))
    for _ in range(3):
        queue.rotate(steps)
    cut = -3 * steps % 40
    print(list(queue) == list(range(cut, 40)) + list(range(cut)), end=" ")
queue = deque([1, 2, 3])
twin = deque(queue)
twin.appendleft(0)
twin.extend(twin)
print(queue, twin)
print([base**power for base in (True, -2, 7) for power in (0, 1, 15, 30, 31, 62, 63)])
print(5.5 % -2, -1e300 % 7, 3e-320 % 7e-323, 6.0 // 3, round(2.675, 2), round(0.125, 2), round(-0.001, 1))


class Swapped(dict):
    __getitem__ = dict.__contains__
    __setitem__ = dict.setdefault


class Backward(tuple):
    __lt__ = tuple.__gt__
    __hash__ = tuple.__len__


table = Swapped(a=5)
table["a"] = 6
print(table["a"], table, Backward([1]) < Backward([2]), hash(Backward("abc")), {1: "one", b"x": 2}[True], range(9, 0, -2)[-2])
