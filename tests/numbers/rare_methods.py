# needs: whole-language
def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


class Length(float):
    pass


class Point(complex):
    pass


class Index:
    def __index__(self):
        return 3


class Wrong:
    def __complex__(self):
        return 1.5


nan = float("nan")
show("(-4.0) ** 0.5", "(0.75).as_integer_ratio()", "(1e20).as_integer_ratio()", "nan.as_integer_ratio()", "(0.1).hex()")
show("(-5e-324).hex()", "(0.0).hex()", "float.fromhex('-0x1.8p1')", "float.fromhex('1.00000000000008001')")
show("float.fromhex('1p1024')", "float.fromhex('1p-1075')", "float.fromhex('0x')", "float.fromhex('inf')")
show("pow(38, -1, 97)", "pow(2, -1, 4)", "complex(Index(), Index())", "complex(Wrong())", "(1.0).__add__(1j)")
show("(3**200).bit_count()", "True.numerator", "(7).denominator", "(7).as_integer_ratio()", "(7).is_integer()")
show("float.fromhex('1p1_0')", "type(Length.fromhex('1'))", "Point(1, 2) * 1j", "type(+Point(1))")
show("{0.5: 'float'}[0.5 + 0j]")
print([hash(number) == hash(complex(number)) for number in (0, -1, 5, 1 << 31, 1 << 61, -(1 << 80), 3 << 900)])
show("True.real", "(2).imag", "(2.5).imag", "type(Length(1).real)", "(2.5).conjugate()", "(7).__getnewargs__()")
