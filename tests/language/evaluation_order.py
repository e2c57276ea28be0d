def show(x):
    print(x, end=" ")
    return x


def walrus(y):
    return y + (y := 5), y, [y, (y := 6), y]


def augmented(x):
    x += (x := 10)
    return x


def destination(x, a):
    x = a or x
    x = [*x, x]
    x = x and (len(x), x)
    a = 1 < x[0] < 9 and a
    return x, a


def failed_assignment(x):
    try:
        x = [*x, 1 // 0]
    except ZeroDivisionError:
        return x


def swaps(a, b, c):
    a, b = b, a + b
    a, b, c = c, a, b
    a, a = 1, 2
    (b, c) = d = (c, b)
    return a, b, c, d


print(walrus(1), augmented(1), destination([1], 0), failed_assignment([2]), swaps(1, 2, 3))
table = {}
show(table)[show("key")] = show("value")
show(table)[show("key")] += show("!")
print({show(1): show(2), show(3): show(4)})
print(dict(show([]), a=show(1), **show({"b": 2}), c=show(3)))
print(max(show(1), key=show(None), *show([2])))
print(show(1) < show(2) < show(0) < show(9))
print(show(0) and show(1) or show(2), show(3) if show(0) else show(4))


class Truth:
    def __bool__(self):
        print("asked", end=" ")
        return False


print(1 if Truth() and 1 or 0 else 2)
i, items = 0, [0, 0]
i, items[i] = 1, 7
print(items)
