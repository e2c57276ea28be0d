# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from collections import ChainMap, UserDict, UserList, UserString, abc, deque

chain = ChainMap({"a": 1}, {"a": 0, "b": 2})
child = chain.new_child(c=3)
child["b"] = 9
print(child, dict(child), len(child), child.parents, chain.get("z"), chain | {"d": 4}, chain == {"a": 1, "b": 2})
attempt(lambda: chain.pop("b"))


class Upper(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.upper(), value)


table = Upper({"a": 1}, b=2)
print(table, table.pop("A"), table.setdefault("c", 3), list(table.items()), table.copy() == table, table | {"d": 1})
items = UserList([3, 1])
items += [2]
items.sort(reverse=True)
print(items, type(items[1:]).__name__, items + (0,), [9] + items, 2 * items, items == UserList(items), [4] > items, 1 in items)
text = UserString("a b")
print(repr(text.upper() + "!"), text.split(), text[0], text == "a b", UserString("b") in text, text.isalpha(), len(text))

kinds = "Hashable Iterable Iterator Reversible Sized Callable Sequence MutableSequence Set MutableSet Mapping KeysView"
for sample in [], (), "", {}, {}.keys(), set(), frozenset(), range(1), deque(), iter([]), len, items, table:
    print(type(sample).__name__, *[kind for kind in kinds.split() if isinstance(sample, getattr(abc, kind))])


class Bag(abc.Set):
    def __init__(self, items):
        self.items = sorted(set(items))

    __iter__ = lambda self: iter(self.items)
    __len__ = lambda self: len(self.items)
    __contains__ = lambda self, item: item in self.items


bag = Bag([1, 2])
print([*bag | [3]], [*bag & {2}], [*bag - [1]], [*bag ^ [2, 5]], [*[1, 7] - bag], bag == {1, 2}, bag < {1, 2, 3})
attempt(abc.Sequence)
