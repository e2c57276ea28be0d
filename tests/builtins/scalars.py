def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


print(abs(-3), abs(-(2**30)), abs(-(2**62)), abs(-0.0), abs(True))
print(divmod(-7, 2), divmod(7.5, 2), pow(2, 10), pow(2, -1), pow(base=3, exp=4, mod=5))
print(round(2.5), round(2.675, 2), round(1250, -2), round(1.5, None))
print(bin(-5), oct(8), hex(2**64), hex(True))
print(ascii(chr(0x20AC)), ord("é"), ord(b"a"), ord(bytearray(b"\xff")), ord(chr(0x10FFFF)))
attempt(abs, "a")
attempt(divmod, 1, "a")
attempt(pow, 2.0, 2, 3)
attempt(pow, 2, 2.0, 3)
attempt(pow, "a", 2, 3)
attempt(round, "a")
attempt(hex, 1.0)
attempt(chr, -1)
attempt(chr, 2**80)
attempt(ord, "ab")
attempt(ord, 1)
