# A loop that unpacks pairs leaves its iterator just where taking tuples would.
def numbered(items, start):
    pairs = enumerate(items, start)
    for number, item in pairs:
        print(number, item, next(pairs, None))
    print(next(pairs, None))


numbered([1, 2, 3], 0)
numbered("abé", -1)
numbered(b"abcde", 2**30 - 3)
numbered((1, 2, 3, 4, 5), 2**62 - 3)


def zipped(left, right, strict):
    first = iter(left)
    for a, b in zip(left, right, strict=strict):
        print(a, b)
    for a, b in zip(first, right):
        pass
    print(list(first))


zipped([1, 2, 3, 4], "ab", False)
try:
    zipped([1], (2, 3), True)
except ValueError as error:
    print(error)


def keeps_the_tuple(items):
    for pair in enumerate(items):
        number, item = pair
    return pair, number, item


print(keeps_the_tuple("xy"))


def growing():
    items = [0]
    for number, item in enumerate(items):
        if number < 3:
            items.append(item + 2)
    return items


print(growing())


def table(change):
    entries = {"a": 1, "b": 2, "c": 3, "d": 4}
    del entries["b"]
    try:
        for key, value in entries.items():
            print(key, value)
            change(entries)
    except RuntimeError as error:
        print(error)


table(lambda entries: entries.update(d=5))
table(lambda entries: entries.update(e=5))


def wrong_count():
    for a, b in zip([1], [2], [3]):
        pass


try:
    wrong_count()
except ValueError as error:
    print(error)
print([(b, a) for a, (b, c) in enumerate(zip("ab", "cd"))])
