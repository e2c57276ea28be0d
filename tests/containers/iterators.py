from collections import deque

table = {1: 2, 3: 4}
for source in [1, 2], (1, 2), range(2), table, table.values(), table.items(), {1, 2}, deque([1, 2]):
    for iterator in [iter(source)] + ([] if type(source) in (set, tuple) else [reversed(source)]):
        print(type(iterator).__name__, iterator.__length_hint__(), next(iterator), iterator.__length_hint__())
        print(list(iterator), iterator.__length_hint__(), iter(iterator) is iterator)

# An iterator sees what is appended until it has ended, and nothing afterwards.
items = [1]
iterator = iter(items)
next(iterator)
items.append(2)
print(list(iterator))
items.append(3)
print(list(iterator))


class Squares:
    def __getitem__(self, index):
        return [0, 1, 4][index]


print(list(Squares()), type(iter(Squares())).__name__, 4 in Squares())
