def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


inf, nan = 1e999, float("nan")
for a, b in ((7.5, 2), (-7.5, 2), (7.5, -2), (-0.0, 1), (6.0, -3), (1, inf), (-1, inf), (1e300, 0.1)):
    print(a // b, a % b, divmod(a, b))
show("1.0 / 0", "1.0 // 0", "1.0 % 0", "divmod(1.0, 0)", "0.0 ** -1", "2.0 ** 1024", "(-8.0) ** 3")
show("10.0 ** -5", "2 ** 0.5", "1.0001 ** 10000", "1 ** nan", "nan ** 0", "(-inf) ** -3", "pow(2.0, 2, 2)")
show("round(0.5)", "round(-1.5)", "round(2.675, 2)", "round(1250.0, -2)", "round(-0.4, 0)", "round(inf, 1)", "round(inf)")
show("round(1.7e308, -308)", "round(1e22)")
show("2.0**53 == 2**53 + 1", "2.0**53 < 2**53 + 1", "10**400 < inf", "-0.5 > -(1 << 40)", "nan != 1 << 80", "nan < 1")
for number in (0, -1, 5, 1 << 31, 1 << 61, -(1 << 80), 3 << 900):
    print(hash(number) == hash(float(number)), end=" ")
print({1: "int"}[1.0], hash(inf), nan in [nan], (2.0).is_integer(), inf.is_integer())
show("10.0 ** 308", "10.0 ** -320", "(-1.5) ** 301", "0.999999 ** 1e8", "(-1.0) ** 1e300", "0.5 ** -inf", "7.0 ** -2.5")
show("5e-324 * 3", "1e-310 + 1e-308", "1e300 / 1e-8", "1e-200 * 1e-120", "inf - inf", "1 / inf", "int(-2.9)", "int(1e-9)")
