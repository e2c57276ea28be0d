# needs: whole-language
from math import *


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


show("fsum([0.1] * 10)", "fsum([1e100, 1, -1e100])", "fsum([])", "fsum([inf, -inf])", "fsum([1e308, 1e308, -1e308])")
show("fsum([inf, 1])", "fsum([nan])", "fma(0.1, 10, -1)", "fma(inf, 0, 1)", "fma(1e308, 10, 0)")
show("sumprod([1, 2], [3, 4])", "sumprod([0.1] * 10, [1] * 10)", "sumprod([1], [])", "sumprod([1.5, 1j], [2, 2])")
show("prod([])", "prod(range(1, 25))", "prod([2, 3], start='a')", "hypot()", "hypot(3, 4, 12)", "hypot(1e308, 1e308)")
show("hypot(nan, inf)", "dist((1, 2), [4, 6])", "dist((1,), ())")
show("gcd()", "gcd(-12, 18, 1 << 80)", "lcm(4, 6, -10)", "lcm(0, 0)", "gcd(1.0)", "isqrt(0)", "isqrt(10**40 - 1)", "isqrt(-1)")
show("factorial(0)", "factorial(30)", "factorial(-1)", "comb(100, 50)", "comb(1 << 80, 2)", "comb(2, 3)", "comb(2, -1)")
show("perm(5)", "perm(10, 3)", "perm(-1, 1)")
