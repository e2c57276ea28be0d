"""object.__new__ and __init__ refuse extra arguments only when nothing else would have taken them."""


def attempt(*sources):
    for source in sources:
        try:
            exec(source, globals())
        except Exception as error:
            print(type(error).__name__, error)
        else:
            print("accepted:", source)


class Neither:
    pass


class Init:
    def __init__(self, *args):
        super().__init__(*args)


class New:
    def __new__(cls, *args):
        return super().__new__(cls)


class Passes:
    def __new__(cls, *args):
        return super().__new__(cls, *args)


class Other:
    def __new__(cls):
        return 5

    def __init__(self):
        print("never")


class Returns:
    def __init__(self):
        return 1


class Endless:
    pass


Endless.__call__ = Endless()
print(Other(), type(None)(), type(...)(), type(NotImplemented)())


class Mixed(KeyError, OSError):
    pass


class Items(list):
    pass


print(Mixed.__base__, repr(Mixed(1, 2)))
attempt(
    "object.__new__(Items)",
    "type.__new__(type, 1)",
    "type(1, x=2)",
    "type.__call__(1)",
    "list.append(1, 2)",
    "Neither(1)",
    "Neither().__init__(1)",
    "object(x=1)",
    "Init(1)",
    "New(1)",
    "Passes(1)",
    "Returns()",
    "object.__new__(list)",
    "list.__new__(dict)",
    "object.__new__(1)",
    "type(None)(1)",
    "type(len)()",
    "Neither()()",
    "format(Neither(), 'x')",
    "Neither() < Neither()",
    "object().x = 1",
    "int.x = 1",
    "del Neither.x",
    "object.__setattr__(Neither, 'x', 1)",
    "Neither().__getattribute__(1)",
)
try:
    Endless()()
except RecursionError:
    print("RecursionError")
