class Link:
    def __init__(self, depth):
        self.depth = depth

    def __add__(self, total):
        return Link(self.depth - 1) + (total + 1) if self.depth else total

    def __eq__(self, other):
        if self.depth and Link(self.depth - 1) == Link(other.depth - 1):
            return "deep"
        return self.depth == other.depth


# Far deeper than a board's native stack would allow.
print(Link(300) + 0, Link(300) == Link(300))


class Declines:
    def __iadd__(self, other):
        print("iadd")
        return NotImplemented

    def __add__(self, other):
        print("add")
        return NotImplemented

    def __lt__(self, other):
        print("lt")
        return NotImplemented


class Accepts:
    def __radd__(self, other):
        return "radd"

    def __gt__(self, other):
        return []


value = Declines()
value += Accepts()
print(value, Declines() + Accepts(), Declines() < Accepts(), "yes" if Declines() < Accepts() else "no")
try:
    Declines() + 1
except TypeError as error:
    print(error)
