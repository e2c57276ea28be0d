# needs: whole-language
from array import array


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


a = array("h", range(10))
del a[::3]
a[::-2] = array("h", [100, 200, 300])
a.insert(-1, 8)
print(a, a.pop(), a.pop(0), a.index(8), a.count(9), 8 in a)
a.remove(8)
a.reverse()
a.byteswap()
print(a)
show("array('w', 'h\\xe9') * 2", "array('b').pop()", "a.index(0.5)")
