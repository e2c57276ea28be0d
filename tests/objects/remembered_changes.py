# What has been looked up once must still follow every change that bears on it.
class Meta(type):
    pass


class Plain:
    pass


class Base(metaclass=Meta):
    held = Plain()

    def who(self):
        return "base"

    def __getattr__(self, name):
        return "missing " + name


class Child(Base):
    def parent(self):
        return super().who()


child = Child()


def look():
    for _ in range(3):
        seen = child.who(), child.parent(), child.late, Child.who.__name__, type(child.held).__name__
    print(*seen)


look()
Base.who = lambda self: "replaced"
look()
Base.late = "on the class"
look()
del Base.late
look()
Plain.__get__ = lambda self, instance, owner: 1
look()
Meta.who = property(lambda cls: len)
look()
for number in range(20):
    setattr(Base, f"filler{number}", number)
Base.late = "after growing"
look()


def store(target, value):
    for _ in range(3):
        target.item = value
        shown = target.item
        del target.item
    print(shown, vars(target))


plain = Plain()
store(plain, 1)
Plain.item = property(lambda self: "guarded", lambda self, value: None, lambda self: None)
store(plain, 2)

own = {"len": lambda thing: "own"}
space = {"__builtins__": own}
exec("def size(): return len(())", space)
print(space["size"](), space["size"]())
own["len"] = lambda thing: "patched"
print(space["size"]())
space["len"] = lambda thing: "global"
print(space["size"]())
del space["len"], own["len"]
try:
    space["size"]()
except NameError as error:
    print(error)


class Point:
    def __init__(self):
        self.x = 1
        self.y = 2


for names in "y", "yx", "x", "xy", "yy":
    point = Point()
    try:
        for name in names:
            delattr(point, name)
    except AttributeError as error:
        print(error)
    print(hasattr(point, "x"), hasattr(point, "y"), end=" ")
    point.y = 3
    print(vars(point))


class Wide:
    def __init__(self):
        self.a = self.b = self.c = self.d = self.e = self.f = 0


wide, expected, seed = Wide(), dict.fromkeys("abcdef", 0), 1
for turn in range(60):
    seed = seed * 75 % 65537
    name = "abcdef"[seed % 6]
    delattr(wide, name)
    del expected[name]
    assert not hasattr(wide, name)
    setattr(wide, name, turn)
    expected[name] = turn
    assert all(getattr(wide, name) == value for name, value in expected.items())
print(vars(wide))
