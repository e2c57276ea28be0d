from array import array


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


for code in "bBhHiIqQfd":
    numbers = array(code, [1, 2, 127])
    print(numbers, numbers.itemsize, numbers.tobytes().hex(), array(code, bytes(numbers)) == numbers)
a = array("h", range(10))
a[0] = -5
a[1:3] = array("h", [7])
a.append(9)
a.extend(a[:2])
a += a[-1:]
print(a, 8 in a, len(a), a[::-3], list(reversed(a)))
a *= 2
print(a, 3 * a[:1], a[:1] + a[-1:], a < a + a, a[:0] == array("f"))
view = memoryview(a)
view[0] = 1234
print(a.tolist(), view.format, len(view))
show("array('f', [0.1, 1e39])", "array('x')", "array('b', 'a')", "array('h', b'a')")
show("array('b', [128])", "array('B', [256])", "array('h', [-40000])", "array('i', [1.0])", "array('b')[0]", "a['0']")
show("a + [1]", "a + array('b')", "a.extend(array('b'))", "hash(a)")
