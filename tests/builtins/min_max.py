def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


print(min(3, 1, 2), max(3, 1, 2), min([2.5, -1.0]), max("abc"), max(1, 2.5), min((), default=None))
print(max(1, 1.0), max(1.0, 1), min(True, 1), max([1, 2], [1, 3]))
print(max(["a", "bbb", "ccc"], key=len), min(3, -4, key=abs), max([1, 2], key=None))
nan = float("nan")
print(max(nan, 1.0), max(1.0, nan), min(x * x for x in (3, -2)))
print(max(0, nan), max(nan, 0), min(2, 1.5, 1), max(2**53 + 1, 2.0**53), max(2.0**53, 2**53 + 1))
attempt(max)
attempt(max, [])
attempt(min, 1)
attempt(min, 1, "a")
attempt(min, 1, 2, default=0)
attempt(max, [1], size=len)
