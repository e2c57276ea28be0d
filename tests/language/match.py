# needs: whole-language
class Point:
    __match_args__ = ("x", "y")
    ORIGIN = 0

    def __init__(self, x, y):
        self.x, self.y = x, y


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case Point.ORIGIN | -1 | 2.5 | "text" | b"bytes":
            return "value"
        case []:
            return "empty"
        case [x] | (x, None):
            return "one", x
        case [1, *rest, 9]:
            return "rest", rest
        case (first, *_, [_, last] as pair):
            return "ends", first, last, pair
        case {"kind": "a", 1: value, **others}:
            return "mapping", value, others
        case {}:
            return "any mapping"
        case Point(0, y=y) | Point(y, 0):
            return "axis", y
        case Point(x, y) if x == y:
            return "diagonal"
        case int(n) | str(n):
            return "self", n
        case _:
            return "other"


for subject in None, True, 1, 0, -1, "text", "ab", b"ab", (), [5], (6, None), range(1, 10), [1, 2, "ab"], [1, 2, (3, 4)]:
    print(describe(subject))
for subject in {"kind": "a", 1: 2, 3: 4}, {"kind": "b"}, Point(0, 1), Point(2, 0), Point(3, 3), Point(3, 4):
    print(describe(subject))

a = "unchanged"
match 1, 2:
    case a, 3:
        pass
print(a)
for source in "Point(1, 2, 3)", "Point(1, x=1)", "len()", "object(1)", "{Point.ORIGIN: _, 0: _}":
    try:
        exec(f"for s in Point(1, 2), {{0: 0, 1: 1}}:\n match s:\n  case {source}: pass")
    except (TypeError, ValueError) as error:
        print(error)
