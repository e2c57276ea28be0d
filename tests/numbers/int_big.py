def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


big = 3**200
print(big, -big // 7**50, -big % 7**50, divmod(big, -(10**40)))
print(big / 7**100, big.bit_length(), oct(-big >> 200), bin(big & 0xFFFF))
long = 7**1500
print(long * long // long == long, (long + 1) * (long - 1) == long**2 - 1, long**3 % 1000003)
show("pow(3, big, 1 << 70)", "pow(3, 5, -7)", "pow(5, 0, 1)", "pow(2, 3, 0)")
show("(-1) ** big", "0 ** big", "2 ** -2", "0 ** -1", "big >> big", "-big >> big", "0 << big", "1 << big", "1 << -1")
show("big // 0", "big % 0", "big / 0", "divmod(big, 0)", "long / 3", "float(long)", "1 / long", "0 / -big")
show("round(25, -1)", "round(35, -1)", "round(-251, -2)", "round(big, -90)", "round(7, 2)", "round(7, -1000)")
