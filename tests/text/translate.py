# needs: whole-language
def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


print(ascii("é\tb\n\tc\t".expandtabs(4)), b"a\tb".expandtabs(), "a\tb".expandtabs(-1))

table = str.maketrans("aé", "€b", "c")
print(table, "abcé".translate(table), "abc".translate({97: "xyz", 98: None}), str.maketrans({"a": 1, 2: None}))
print(b"hello".translate(bytes.maketrans(b"el", b"ip"), b"h"), bytearray(b"abc").translate(None, delete=b"b"))
attempt("'a'.translate({97: 1.5})")
attempt("str.maketrans('a', '')")
