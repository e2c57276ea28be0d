for text in "hello o'neil", "A1b_C@[`{", b"ab \xe9Cd", bytearray(b"aB"):
    print(text.upper(), text.lower(), text.title(), text.capitalize())

TESTS = "alpha alnum ascii decimal digit numeric identifier lower upper title printable space".split()
for text in "", "a1", "A1", "1a", "12", "Ab Cd", "Ab cd", "aB", "_", " \x1c":
    print(ascii(text), *[test for test in TESTS if getattr(text, "is" + test)()])
print(b"\xe9".isalpha(), b"\x1c".isspace(), b"a\xc9".islower(), bytearray(b"12").isdigit(), "é".isascii())

# Every build knows the digits and spaces of all scripts.
print(int("\u3000٣1"), float("１.5"))
