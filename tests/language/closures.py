x = "global"


def outer(a):
    x = "outer"

    def middle():
        def inner():
            nonlocal a
            a += 1
            return a, x

        return inner

    def declared():
        global x
        return lambda: x

    class Body:
        before = x
        a = "class"

        def method(self):
            return a

    class Shadow:
        x = x

    inner = middle()
    return inner(), inner(), a, declared()(), Body.before, Body().method(), Shadow.x


print(outer(0))
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])


def fresh_cells():
    return [[lambda: j for j in range(i)][0]() for i in (1, 2, 3)]


def names():
    def local():
        class Class:
            def method(self):
                return lambda: (i for i in ())

        return Class().method()()

    global made_global

    def made_global():
        pass

    return local().__qualname__, made_global.__qualname__


print(fresh_cells(), names())
