def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


bounds = (None, -9, -2, 0, 3, 9)
check = 0
for start in bounds:
    for stop in bounds:
        for step in (None, 2, -1, -3):
            where = slice(start, stop, step)
            items = list(range(7))
            picked = items[where]
            assert tuple(picked) == tuple(items)[where] == tuple(range(7)[where])
            items[where] = [-item for item in picked] + [50] * (step is None)
            shorter = list(range(7))
            del shorter[where]
            for number in picked + items + shorter + list(where.indices(7)):
                check = (check * 31 + number) % 1000003
print(check)

items = [0, 1, 2]
items[1:2] = items
items[::-1] = items
items[:0] = iter("ab")
print(items, items[-(10**30) : 10**30 : 10**30])
attempt(lambda: items.__setitem__(slice(None, None, 2), [1]))
attempt(lambda: items.__setitem__(slice(None, None, 2), 1))
attempt(lambda: items[::0])
attempt(lambda: items[1.0:])
print(slice(3), slice(1, 2, 3).step, slice(1, 2) == slice(1, 2), slice(1) < slice(2), {slice(1): 5}[slice(1)])
print(slice(None, None, -1).indices(10**20))
attempt(lambda: slice(1).indices(-1))
