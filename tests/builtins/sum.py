def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


print(sum([]), sum([1, 2, 3], 10), sum(b"\x01\xff"), sum(range(101)), sum([True, True], start=1))
print(sum([2**29] * 8), sum([2**61] * 8), sum([[1], [2]], []), sum([], 1.5))
print(sum([0.1] * 10), sum([1.0, 1e100, 1.0, -1e100]), sum([1, 0.5, 2, 0.25]))
print(sum([-0.0], -0.0), sum([1e308, 1e308]), sum([0.5, 2**70]))
attempt(sum, ["a"], "")
attempt(sum, [b"a"], b"")
attempt(sum, [1, "a"])
attempt(sum, 5)
try:
    sum()
except TypeError as error:
    print(error)
