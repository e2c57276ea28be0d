def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


class Count(int):
    def __add__(self, other):
        return "added"


class Length(float):
    def __init__(self, value, unit="m"):
        self.unit = unit


class Index:
    def __index__(self):
        return 3


class Wrong:
    def __int__(self):
        return 1.5

    def __float__(self):
        return 1


count = Count(1 << 70)
count.label = "kept"
print(count + 1, 1 + count, count - count, count.label, type(+count), hash(Count(5)), [7, 8][Count(1)])
length = Length("2.5", unit="km")
print(length * 2, length.unit, type(-length))
show("int(Index())", "float(Index())", "int(Wrong())", "float(Wrong())")
show("(1).__add__(1.0)", "(1.0).__radd__(1)", "(1).__lt__(1.0)")
show("True & False", "True | 2", "True ^ True", "True + True", "-True", "+True", "bool([])", "True / 2")
show("type('Flag', (bool,), {})", "int.__new__(bool, 1)")
show("5 & True", "True & 5", "True | True", "True * 7", "3 - True", "True << 40", "(1 << 40) + True", "int(True)")
for name in "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor".split():
    print(name, getattr(14, f"__{name}__")(3), getattr(14, f"__r{name}__")(3))
