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
