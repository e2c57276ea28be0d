# needs: whole-language
def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


z = 3 - 4j
print(z + 1, 2 * z, z / (1 + 2j), z**2, z**-1, abs(z), -z, z.conjugate(), z.real, z.imag, 1j**0.5, bool(0j))
print(0j, -0j, complex(0.0, -0.0), complex(1e999, float("nan")), 1e16j, complex(z, z), complex(imag=2))
show("z / 0", "0j ** -1", "1e200j ** 2.5", "z < z", "z // 2", "abs(1.5e308 + 1.5e308j)", "z == 3", "3 + 0j == 3", "int(z)")
show("complex(' (1e+2-j) ')", "complex('infj')", "complex('1_0')", "complex('1+')", "complex('1 + 2j')", "complex('1_j')")
show("complex('1', 1)", "complex(1, '1')", "complex(None)", "complex(1, None)")
show("format(z, '.2f')", "format(z, '>+12')", "format(2j, 'g')", "format(z * 1000, ',')", "format(z, '010')", "format(z, '%')")
print(2.5j, abs(3 + 4j), sum([0.5, 1j]), (1 + 2j) / (3 + 1j), (1 + 2j) / (1 - 3j), complex(-0.0, -0.0), complex(1j, 2j))
