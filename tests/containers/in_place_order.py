# A class's reflected method comes before a built-in sequence's `+=` and `*=`.


class Reflects:
    def __init__(self, answer):
        self.answer = answer

    def __radd__(self, other):
        print("asked", end=" ")
        return self.answer

    __rmul__ = __radd__


class Items(Reflects):
    def __iter__(self):
        return iter([1])

    def __index__(self):
        return 2


class Derived(list):
    pass


for kind in list, Derived, bytearray:
    for other in Items("reflected"), Items(NotImplemented), Reflects(NotImplemented):
        for adds in True, False:
            target = original = kind([0])
            try:
                if adds:
                    target += other
                else:
                    target *= other
                print(target, target is original)
            except TypeError as error:
                print(error)

target = original = [0]
target += Derived([1])
print(target, target is original)
