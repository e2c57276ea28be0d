# What consumes a generator gets each item before the generator goes on.
def watching(seen):
    for number in range(12):
        sent = yield len(seen) + number
        assert sent is None


seen = []
seen.extend(watching(seen))
print(seen)

print(sum(item for item in [1, True, 2**29, 2**29, 2**61, 2**61, 0.5, 1]))
print(sum(sum(b for b in range(a)) for a in range(6)))
print(list([b for b in range(a)] + list(b for b in range(a)) for a in range(3)))

for function in any, all:
    items = (item for item in [0, "", None, 0.0, [], 1, 2] * 2)
    print(function(items), next(items), function(items), list(items))


class Taking:
    def __bool__(self):
        print("took", next(items))
        return False


items = (item for item in [0, Taking(), 0, 0, 7, 8])
print(any(items), list(items))


def delegating():
    yield 1
    yield from (item for item in [2, 3])
    yield from [4]
    return 5


print(sum(delegating()), list(delegating()), tuple(delegating()))


def failing():
    try:
        yield 1
        yield 2
        raise KeyError
    finally:
        print("finally")


kept = [0]
try:
    kept.extend(failing())
except KeyError:
    print(kept)


def inner_next():
    other = (item for item in range(5))
    yield next(other)
    yield next(other)
    for item in other:
        yield item * 10


print(sum(inner_next()))
