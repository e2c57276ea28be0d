def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


inf, nan = 1e999, float("nan")
for a, b in ((7.5, 2), (-7.5, 2), (7.5, -2), (-0.0, 1), (6.0, -3), (1, inf), (-1, inf), (1e300, 0.1)):
    print(a // b, a % b, divmod(a, b))
show("1.0 / 0", "1.0 // 0", "1.0 % 0", "divmod(1.0, 0)", "0.0 ** -1", "2.0 ** 1024", "(-8.0) ** 3", "(-4.0) ** 0.5")
show("10.0 ** -5", "2 ** 0.5", "1.0001 ** 10000", "1 ** nan", "nan ** 0", "(-inf) ** -3", "pow(2.0, 2, 2)")
show("round(0.5)", "round(-1.5)", "round(2.675, 2)", "round(1250.0, -2)", "round(-0.4, 0)", "round(inf, 1)", "round(inf)")
show("round(1.7e308, -308)", "round(1e22)", "(0.75).as_integer_ratio()", "(1e20).as_integer_ratio()", "nan.as_integer_ratio()")
show("2.0**53 == 2**53 + 1", "2.0**53 < 2**53 + 1", "10**400 < inf", "-0.5 > -(1 << 40)", "nan != 1 << 80", "nan < 1")
for number in (0, -1, 5, 1 << 31, 1 << 61, -(1 << 80), 3 << 900):
    print(hash(number) == hash(float(number)) == hash(complex(number)), end=" ")
print({1: "int"}[1.0], {0.5: "float"}[0.5 + 0j], hash(inf), nan in [nan], (2.0).is_integer(), inf.is_integer())
