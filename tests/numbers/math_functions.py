from math import *


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


for function in (sin, cos, tan, atan, exp, sqrt, log, log2, log10, degrees, floor, ceil, modf, frexp):
    print(function.__name__, [function(x) for x in (0.5, 1, 2.5, 100)])
show("sin(pi)", "sin(1e22)", "cos(1e300)", "asin(1)", "acos(-0.5)", "atan2(-0.0, -1)", "atan2(inf, inf)", "tan(pi / 2)")
show("log(8, 2)", "log10(10**400)", "log2(1 << 5000)", "log(1, 1)", "log(0)", "log(-(10**400))")
show("sqrt(-1)", "exp(1000)", "exp(-1000)", "sin(inf)", "sin(nan)", "asin(2)", "sqrt('1')")
show("pow(0, -1)", "pow(-1, 0.5)", "pow(10, 400)")
show("fmod(-7, 3)", "fmod(1, 0)", "ldexp(1, -1074)", "ldexp(1, 1 << 80)", "trunc(-2.5)", "floor(nan)")
show("copysign(2, -0.0)")
show("isclose(1, 1 + 1e-10)", "isclose(0, 1e-10)", "isclose(inf, inf)", "isclose(1, 2, abs_tol=-1)")
show("fabs(-2)", "radians(90)", "modf(-3.0)", "modf(-inf)", "modf(nan)", "ceil(-0.5)", "factorial(30)", "factorial(-1)")
print([(isfinite(x), isinf(x), isnan(x)) for x in (1, -inf, nan)], isclose(nan, 1, abs_tol=inf))
