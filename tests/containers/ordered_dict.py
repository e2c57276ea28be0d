# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from collections import OrderedDict

table = OrderedDict([("a", 1)], b=2, c=3)
table.move_to_end("a")
table.move_to_end("c", last=False)
print(table, table.keys(), table.items(), table.keys() & "az", table | {"d": 4}, {"z": 0} | table, OrderedDict())
print(table == dict(a=1, b=2, c=3), table == OrderedDict(a=1, b=2, c=3), table != table.copy(), list(reversed(table)))
print(table.popitem(last=False), table.popitem(), table.pop("z", 0), table.setdefault("s", table), type(table))
attempt(lambda: table.move_to_end("z"))
attempt(OrderedDict().popitem)

seed, table, model = 7, OrderedDict(), []
for _ in range(500):
    seed = (seed * 75 + 74) % 65537
    key, action = seed % 13, seed % 5
    if key not in model:
        table[key] = key
        model.append(key)
    elif action < 4:
        table.move_to_end(key, action < 2)
        model.remove(key)
        model.insert(len(model) * (action < 2), key)
    else:
        assert table.popitem(key % 2)[0] == model.pop(-(key % 2))
    assert list(table) == model and all(table[key] == key for key in model)
print(model)
