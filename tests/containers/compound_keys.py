from collections import namedtuple

Point = namedtuple("Point", "x y")


class Loose(tuple):
    def __hash__(self):
        return hash((1, 2))

    def __eq__(self, other):
        return True


nan = float("nan")
keys = [(1.5, 2), ((1, 2), 3), Point(1, 2), (((((1,),),),),), (nan, 1), (None, b"a", True), (2**70, -0.0)]
table = {key: number for number, key in enumerate(keys)}
for key in (1.5, 2.0), (Point(1.0, 2), 3), (1, 2), (((((True,),),),),), (nan, 1), (None, b"a", 1), (2.0**70, 0):
    print(table[key], key in set(keys))
print((float("nan"), 1) in table, ((1, 2), 4) in table, Point(2, 1) in table)
print({(1, 2): 0}[Loose((7,))], Loose((7,)) in table, table[Loose((7,)), 3])
print(sorted(["abcdefgh2", "ab\0", "abcdefgh", "ab", "", "é", "abcdefgh1", "abcde", "ab\0\0c", "z"]))
