# needs: whole-language
from array import array


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


for base in 3, -3, 2**15, 2**31, 1.5, -0.0, 1e200, float("inf"), True, 1j:
    attempt(lambda: base**2)

for items in "abc", "aé", b"abc", bytearray(b"abc"), [1, 2, 3], (1, 2, 3), array("h", [1, -2, 3]), "":
    for index in -4, -3, -1, 2, 3:
        attempt(lambda: items[index])
    print(len(items), not items)


def store(code, index, value):
    items = array(code, [0, 0])
    items[index] = value
    return items


for code, index, value in ("b", 1, -128), ("b", 0, 128), ("H", -1, 65535), ("H", 0, -1), ("i", 2, 1), ("f", 0, 1):
    attempt(lambda: store(code, index, value)[index])
for code, value in ("f", 0.1), ("f", -1e300), ("d", 0.1), ("i", 0.5):
    attempt(lambda: store(code, 1, value)[1])


class Listing(list):
    pass


items = Listing()
list.append(items, 1)
attempt(lambda: list.append((), 1))
attempt(lambda: len(items, items))
print(items, 1.0 in {1}, (1, "a") in {(1, "a")}, 9 in {1, 17, 25})
for base, exponent in (2, 0), (-2, 29), (-2, 31), (2, -1), (0, 0), (True, 1), (1.5, 3), (3, 2.0):
    attempt(lambda: base**exponent)
for method in items.append, "a-b".split, dict.fromkeys, [].clear:
    attempt(lambda: method("-"))
send = (item for item in "ab").send
for value in 1, None, None, None, None:
    attempt(lambda: send(value))
