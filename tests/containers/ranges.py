def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


for numbers in range(4), range(2, 11, 3), range(5, -5, -4), range(3, 3), range(True):
    print(numbers, list(numbers), list(reversed(numbers)), len(numbers), bool(numbers), numbers[1:], numbers[::-2])
    print(5 in numbers, 5.0 in numbers, "5" in numbers, numbers.start, numbers.stop, numbers.step)
print(range(0) == range(5, 2), range(0, 1, 5) == range(1), range(3) != range(4), hash(range(0, 3, 2)) == hash(range(0, 4, 2)))

vast = range(-(10**20), 10**20, 10**19)
print(len(vast), vast[-1], 10**19 + 1 in vast, vast[5::7], next(reversed(vast)), range(10**30)[10**25])
for edge in 2**30, 2**31, 2**62, 2**63:
    print([number - edge for number in range(edge - 2, edge + 1)], [number + edge for number in range(1 - edge, -edge - 2, -1)])
    print(list(range(edge - 2, edge + 1, 2)) == [edge - 2, edge], list(range(edge - 1, 0, -edge)) == [edge - 1])
for action in (
    lambda: range(),
    lambda: range.__new__(int, 1),
    lambda: range.__new__(1, 1),
    lambda: range(1, 2, 3, 4),
    lambda: range(1.0),
    lambda: range(1, 2, 0),
    lambda: range(3)[3],
    lambda: range(3)["a"],
    lambda: len(range(10**30)),
    lambda: range(1) < range(2),
):
    attempt(action)
