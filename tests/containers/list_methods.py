def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


items = [3, 1, 2]
items.append(4)
items.extend(range(2))
items.insert(-100, "first")
items.insert(100, "last")
items.insert(-1, None)
print(items, len(items), items.index(1), items.index(1, 3), items.count(1), 2 in items, 2.0 in items, 9 in items)
print(items.pop(), items.pop(0), items.pop(-2), items)
items.remove(None)
items.reverse()
print(items, items.copy() is items, list(reversed(items)))
items += items
items *= 2
print(items, [1, 2] * -1, 2 * [0] + [1])
items.clear()
items.append(items)
print(items)
for action in (
    lambda: [].pop(),
    lambda: [1].pop(1),
    lambda: [1][1],
    lambda: [1]["0"],
    lambda: [1][10**30],
    lambda: [1].__setitem__(-2, 0),
    lambda: [1].index("x"),
    lambda: [1].index(1, None),
    lambda: [1].remove(2),
    lambda: [1] + (2,),
    lambda: [1] * 1.5,
    lambda: [1] < ["a"],
    lambda: hash([]),
    lambda: list(1),
    lambda: list([], []),
    lambda: list(items=[]),
    lambda: [1, 2] * (__import__("sys").maxsize // 2),
):
    attempt(action)
print([1, 2] < [1, 3], [1] < [1, 0], [] == (), [[1]] == [[1.0]], [2] >= [1, 5], [1] != [1])
