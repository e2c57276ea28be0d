def every(a, b=2, /, c=3, *rest, d, e=5, **others):
    return a, b, c, rest, d, e, others


print(every(1, d=4), every(1, 2, 3, 4, d=5, a=6))
print(every(*[1], *(2, 3), 4, **{"d": 5}, e=6, **{"f": 7}))
print((lambda *, k=1, **kw: (k, kw))(z=2), (lambda a, /, b=[]: (a, b))(1))
print("-".join(str(n) for n in range(3)), "{}{x}".format(*"a", **{"x": 1}))
for call in lambda: every(*1), lambda: every(1, d=1, **{"d": 2}), lambda: every(**1):
    try:
        call()
    except TypeError as error:
        print(error)
first, *middle, [last, _] = *range(3), "xy"
() = []
print(first, middle, last)


class Index:
    def __getitem__(self, index):
        return index


print(Index()[1:2], Index()[::3], Index()[:, 1], Index()[*"ab"], Index()[1,])
