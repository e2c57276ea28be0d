def show(action):
    try:
        print(action())
    except TypeError as error:
        print(error)


class Count:
    def __index__(self):
        return 2


class Items(Count):
    def __iter__(self):
        return iter([1, 2, 3])


class Converts(Items):
    def __bytes__(self):
        return b"\x07"


for source in Items(), Converts(), Count(), 2, "a", None, [1, 0], bytearray(b"\1\1"), memoryview(b"\2"):
    show(lambda: int.from_bytes(source, "big"))
show(lambda: bytes(Items()))

show(lambda: sorted([], unknown=1))
show(lambda: sorted(iterable=[]))
show(lambda: sorted([1, -3, 2], key=abs, reverse=True))

for text in b"a-b", bytearray(b"a-b"):
    for separator in b"-", bytearray(b"-"), bytearray(b"+"):
        print(text.partition(separator), text.rpartition(separator), text.partition(separator)[1] is separator)
