def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


print(0.1 + 0.2, 1e16, 1e15, 1e-4, 1e-5, 2**-25, 1e23, 5e-324, 1.7976931348623157e308, -0.0, 1e999, 1e999 - 1e999)
for spec in ("", ".0f", "#.0f", ".20f", "10.3e", "G", "#g", ".3", ".1%", "+012,.1f", "z.1f", "_^9F"):
    print(spec, [format(number, spec) for number in (0.0, -0.04, 2.5, 1234567.891, 1e-7, -1e999)])
show("'%.2f %g %10.1E' % (2.675, 1e6, 999)", "format(1.0, 'd')", "len(format(5e-324, '.1100f'))")
show("float(' 1_0.5e1 ')", "float('-InFinity')", "float('nan')", "float(b'.5')", "float('9007199254740993')", "float()")
show("float('')", "float('1e')", "float('1_.0')", "float('0x1')", "float([])", "float('2.4703282292062328e-324')")
