# needs: whole-language
from math import *


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


# C libraries differ in the last place of these.
for function in (sinh, cosh, tanh, asinh, expm1, log1p, erf, erfc, gamma, lgamma, cbrt, exp2, ulp):
    print(function.__name__, [f"{function(x):.13g}" for x in (1e-9, 0.5, 3, 20.25)])
print(f"{acosh(2):.13g} {atanh(0.5):.13g}")
show("log1p(-1)", "atanh(1)", "acosh(0)", "gamma(5)", "gamma(0)", "gamma(-1)", "gamma(200)", "lgamma(-2)")
show("remainder(7, 2)", "nextafter(1, 2)", "nextafter(0, -1)", "nextafter(-5e-324, 1)", "nextafter(1, 0, steps=3)")
