def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def delete(container, key):
    del container[key]


class OnlySets:
    def __setitem__(self, key, value):
        pass


class Slotted:
    __slots__ = ("a",)


for container, key in (OnlySets(), 0), (object(), 0), ((1,), 0), ((1,), "a"), (Slotted(), 0), (Slotted(), "a"):
    show(lambda: delete(container, key))
show(lambda: property().__get__(None))
show(lambda: [].sort(1))
Slotted.__module__ = "".join(["__ma", "in__"])
show(lambda: Slotted().a)

for error, name in (SystemExit(), "code"), (SyntaxError(), "msg"), (ImportError("a", "b"), "msg"):
    error.args = (2,)
    print(getattr(error, name))
error = OSError(2, "gone", "file")
del error.filename
print(error)
del error.errno
print(error)
