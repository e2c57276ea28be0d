def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


class Box:
    def __dir__(self):
        return "b", "a"


box = Box()
setattr(box, "a b", 1)
print(getattr(box, "a b"), getattr(box, "c", 2), hasattr(box, "c"), vars(box), dir(box))
delattr(box, "a b")
print(callable(Box), callable(box), len("héllo"), len({1: 2}), len(range(5)), id(box) == id(box))
attempt(getattr, box, "a b")
attempt(getattr, box, 1, None)
attempt(vars, 1)
attempt(len, box)
attempt(len)
attempt(format, 1, 2)
attempt(sorted, [1], None)
print(sorted("bca", reverse=True), any([0, ""]), all([]))
