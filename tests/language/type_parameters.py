# needs: whole-language
def first[T: Later, *Ts, **P](item: T, default=1) -> T:
    return T, default


Later = int
T, Ts, P = first.__type_params__
print(T, Ts, P, T.__bound__, first(0), first.__annotations__, first.__qualname__)


class Box[K: (int, str), V = bytes]:
    Inner = float

    def get[R: Inner](self):
        return K, R.__bound__

    type Pair = (K, Inner)


print(Box.__type_params__, Box.__type_params__[0].__constraints__, Box.__type_params__[1].__default__)
print(Box().get(), Box.Pair.__value__, Box.__bases__, Box[int, str].__origin__ is Box)
type Tree[L] = list[Tree[L]]
print(Tree, Tree.__type_params__, Tree.__value__, "L" in globals())
