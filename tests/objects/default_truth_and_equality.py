# What a class leaves to `object` is remembered, and must be forgotten when the class or a base changes.
class Base:
    pass


class Node(Base):
    pass


def facts(a, b):
    return [
        (True if a else False, not a, a == b, a != b, a == a, a == None, a != None, a == 1, "x" == a, a == True)
        + (a in [1, "x", None, b], [a] == [b], any(item for item in (a,)))
        for _ in range(3)
    ][-1]


a, b = Node(), Node()
print(facts(a, b))
for name, method in [
    ("__len__", lambda self: 0),
    ("__bool__", lambda self: False),
    ("__eq__", lambda self, other: True),
    ("__ne__", lambda self, other: "differs"),
]:
    for owner in Base, Node:
        setattr(owner, name, method)
        print(name, facts(a, b))
        delattr(owner, name)
        print(facts(a, b))


class Empty(Base):
    def __bool__(self):
        return False

    def __eq__(self, other):
        return other is None


a.__class__ = Empty
print(facts(a, b), facts(b, a))
a.__class__ = Node
Node.__bases__ = (Empty,)
print(facts(a, b))


# An int or a str compares by value even if its class has the methods of `object`, since the other operand is asked too.
class Number(int):
    __eq__, __ne__ = object.__eq__, object.__ne__


class Word(str):
    __eq__, __ne__ = object.__eq__, object.__ne__


print(facts(Number(1), Number(1)), facts(Word("x"), Word("x")))
print(facts(facts, len), facts(int, str), facts(int, int), facts(object(), None))

values = [True, False, 0, 1, -1, 1.0, 2**31, -(2**31), 2**64, None, "", b"a", bytearray(b"a"), bytearray(b"ab"), (1,), [1]]
for left in values:
    row = ""
    for right in values:
        row += "01"[left == right] + "01"[left != right]
        try:
            row += "01"[left < right] + "01"[left >= right] + " "
        except TypeError:
            row += "?? "
    print(row)
