def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


seed = 1


def noise(count, limit):
    global seed
    numbers = []
    for _ in range(count):
        seed = (seed * 75 + 74) % 65537
        numbers.append(seed % limit)
    return numbers


for count in (0, 1, 2, 5, 33, 70, 200):
    numbers = noise(count, 20)
    ordered = [value for value in range(20) for number in numbers if number == value]
    for shape in (numbers, ordered, ordered[::-1], ordered[count // 3 :] + ordered[: count // 3]):
        assert sorted(shape) == ordered
        assert sorted(shape, reverse=True) == ordered[::-1]
        # Equal keys keep their order, in either direction.
        positions = list(range(count))
        assert sorted(positions, key=shape.__getitem__) == [p for _, p in sorted(zip(shape, positions))]
        assert sorted(positions, key=shape.__getitem__, reverse=True) == sorted(positions, key=lambda p: -shape[p])

print(sorted([2.5, 1, True, -(10**20), 0.5]), sorted(["b", "é", "", "ab", "a"]))
print(sorted([(1, "b"), (1, "a"), (0.5, None), (1,)]), sorted([[2], [1, 5], [1]]))


class Counted:
    comparisons = 0

    def __init__(self, value):
        self.value = value

    def __lt__(self, other):
        Counted.comparisons += 1
        return self.value < other.value


for values in (range(100), range(100, 0, -1)):
    Counted.comparisons = 0
    sorted(map(Counted, values))
    print(Counted.comparisons)

items = [3, 1, 2]
attempt(lambda: items.sort(key=lambda item: print(items) or items.append(0) or item))
print(items)
attempt(lambda: items.sort(key=lambda item: 1 // (item - 2)))
print(items)
attempt(lambda: sorted([1, "a"]))
attempt(lambda: sorted([(1, None), (1, 2)]))
