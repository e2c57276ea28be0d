import sys


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


show("int(' -1_000\\n')", "int('0x_fF', 0)", "int('0b11', 16)", "int('zz', 36)", "int(b'17', 8)", "int('00', 0)")
show("int('9' * 30)", "int('7' * 30, 8)", "int(bytearray(b'12'))", "int(memoryview(b'123')[1:])", "int('\\u0664\\u0662\\u2003')")
show("int('')", "int('1__0')", "int('_1')", "int('1_')", "int('010', 0)", "int('- 1')", "int(b'1.5')", "int('0x', 16)")
show("int('1', 1)", "int(1, 10)", "int(base=2)", "int(None)", "int(-2.9)", "int(1e20)", "int(float('nan'))", "int(1e999)")
for spec in ("02d", "02X", "9x", "00d", "4d", "#010b", "+,", "_x", "*^12o", " =12", "n", ".2f", "e", "%"):
    print(spec, [format(number, spec) for number in (5, -255, 1 << 40)])
show("format(9731, '^3c')", "format(1, '.2')", "format(1, 's')", "format(-1, 'c')", "format(1, ',x')", "format(1, 'dd')")
show("'%5d|%-5x|%#.4o|%+d' % (42, 255, 8, 1 << 70)", "f'{True} {True:d} {False:>3}'")
sys.set_int_max_str_digits(640)
show("len(str(10**639))", "str(10**640)", "int('1' * 641)", "len(hex(int('1' * 641, 16)))")
sys.set_int_max_str_digits(4300)
print(int("f0A1" * 20, 16) % 1009, int("f0A1" * 20 + "_7", 16) % 1009, int("0" * 70 + "5"), int("10" * 40, 2))
