import sys


class Counter:
    def __init__(self, stop, end=StopIteration):
        self.count, self.stop, self.end = 0, stop, end

    def __iter__(self):
        return self

    def __next__(self):
        self.count += 1
        if self.count > self.stop:
            self.finish()
        return self.count if self.count != 2 else None

    def finish(self):
        raise self.end


class Finished(StopIteration):
    pass


for end in (StopIteration, Finished(3), ValueError("broken")):
    try:
        for item in Counter(3, end):
            print(item, end=" ")
        else:
            print("done", sys.exception())
    except ValueError as error:
        print(repr(error), error.__context__)


def within_generator():
    for item in Counter(2):
        yield [inner for inner in Counter(item or 0)]


print(list(within_generator()), list(item for item in Counter(3)))


class Nested:
    """Each level is a call, which must not use the native stack."""

    def __init__(self, inner):
        self.inner = inner

    def __iter__(self):
        return self

    def __next__(self):
        for item in self.inner:
            return item
        raise StopIteration


deep = Counter(1)
for _ in range(300):
    deep = Nested(deep)
print([item for item in deep])
