class Manager:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, traceback is None)
        if self.name == "raises":
            raise KeyError
        return self.swallows


with Manager("a") as a, Manager("bc", True) as (b, c):
    print(a, b, c)
    1 // 0
with (
    Manager("d", True) as d,
    Manager("e") as (too, many),
):
    print("not reached")
with (Manager("f")), (Manager("g")) as g:
    print(g)


def leaves():
    for n in range(3):
        with Manager(n):
            if n == 0:
                continue
            with Manager("inner"):
                return n


def exit_is_outside_inner_try():
    with Manager("raises"):
        try:
            return
        except KeyError:
            print("not reached")


print(leaves())
try:
    exit_is_outside_inner_try()
except KeyError:
    print("escaped")
