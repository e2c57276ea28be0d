# needs: whole-language
for text in "hello o'neil", "Straße ǆ ﬁn", "ΟΔΟΣ Σ ΑΣ.", "İı𐐀":
    print(ascii((text.upper(), text.lower(), text.title(), text.capitalize(), text.swapcase())))
print("Maß ẞ ς".casefold())

TESTS = "alpha alnum ascii decimal digit numeric identifier lower upper title printable space".split()
for text in "", "a1", "A1", "Ab Cd", "ǅ", "_é", "٣", "²", "½", "五", " \x1c", "\xad", "\ud800", "😀":
    print(ascii(text), *[test for test in TESTS if getattr(text, "is" + test)()])
print(b"ab \xe9Cd".swapcase(), "aB".casefold())
