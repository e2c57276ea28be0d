# needs: whole-language
from collections import deque

table = {1: 2, 3: 4}
for source in [1, 2], (1, 2), range(2), table, table.values(), table.items(), {1, 2}, deque([1, 2]):
    for iterator in [iter(source)] + ([] if type(source) in (set, tuple) else [reversed(source)]):
        print(type(iterator).__name__, iterator.__length_hint__(), next(iterator), iterator.__length_hint__())
        print(list(iterator), iterator.__length_hint__(), iter(iterator) is iterator)
