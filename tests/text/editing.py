print("aXbXc".replace("X", "é"), "aaa".replace("a", "bb", 2), "é€".replace("", "-"), "ab".replace("", "-", count=2))
print(b"\xc3\xa9".replace(b"", b"-"), bytearray(b"aa").replace(b"a", b""), len("éa".replace("é", "e")))

for width in 4, 5:
    print("é".center(width, "*"), "ab".center(width, "€"), b"a".ljust(width, b"."), "-é".zfill(width), "a".rjust(width))
print(ascii("é\tb\n\tc\t".expandtabs(4)), b"a\tb".expandtabs(), "a\tb".expandtabs(-1))

table = str.maketrans("aé", "€b", "c")
print(table, "abcé".translate(table), "abc".translate({97: "xyz", 98: None}), str.maketrans({"a": 1, 2: None}))
print(b"hello".translate(bytes.maketrans(b"el", b"ip"), b"h"), bytearray(b"abc").translate(None, delete=b"b"))

print("é" * 3, 2 * b"ab", bytearray(b"a") * -1, "a" + "é", b"a" + bytearray(b"b"), bytearray(b"a") + memoryview(b"b"))
