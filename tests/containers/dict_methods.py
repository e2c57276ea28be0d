def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


table = dict([("a", 1)], b=2)
table.update({"c": 3}, d=4)
table.update(["ef"])
print(table, table.get("z"), table.get("z", 0), table.setdefault("a", 9), table.setdefault("g"))
print(table.pop("a"), table.pop("a", None), table.popitem(), list(table), table.copy() == table)
print({1: 1} | {1.0: 2, 2: 3}, dict.fromkeys("ab", 0), {1: 2} == {1: 2.0}, {1: 2} != {1: 3})
table |= [("self", table)]
print(table)


class Lazy(dict):
    def __missing__(self, key):
        return key * 2


lazy = Lazy.fromkeys([1])
print(lazy[4], lazy.get(4), lazy, type(lazy).__name__, type(lazy | {}).__name__)
for action in (
    lambda: {}[1, 2],
    lambda: {}.pop("x"),
    lambda: {}.popitem(),
    lambda: {[]: 1},
    lambda: dict([1]),
    lambda: dict(["ab", "abc"]),
    lambda: dict({}, {}),
    lambda: {} | [],
    lambda: {} < {},
):
    attempt(action)

# As a queue, and as a stack.
queue = dict.fromkeys(range(20))
for number in range(20, 300):
    assert next(iter(queue)) == number - 20
    del queue[number - 20]
    queue["extra"] = queue[number] = None
    del queue["extra"]
print(list(queue)[::5], [queue.popitem()[0] for _ in range(3)])
