# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from collections import namedtuple

Point = namedtuple("Point", "x, y z", defaults=[0])
point = Point(1, y=2)
print(point, point.x, point[1], point._replace(z=5), point._asdict(), Point._make("abc"), point == (1, 2, 0))
print(Point, Point._fields, Point._field_defaults, Point.__doc__, namedtuple("One", "a")(1), namedtuple("No", "")())
print(namedtuple("Odd", ["a", "def", "a", "_b"], rename=True)._fields)
match point:
    case Point(1, y):
        print(y)
for action in (
    lambda: Point(1),
    lambda: Point._make([1]),
    lambda: point._replace(w=1),
    lambda: setattr(point, "x", 1),
    lambda: namedtuple("a b", ""),
    lambda: namedtuple("T", "if"),
    lambda: namedtuple("T", "_a"),
    lambda: namedtuple("T", "a a"),
):
    attempt(action)
