print("aXbXc".replace("X", "é"), "aaa".replace("a", "bb", 2), "é€".replace("", "-"), "ab".replace("", "-", count=2))
print(b"\xc3\xa9".replace(b"", b"-"), bytearray(b"aa").replace(b"a", b""), len("éa".replace("é", "e")))

for width in 4, 5:
    print("é".center(width, "*"), "ab".center(width, "€"), b"a".ljust(width, b"."), "-é".zfill(width), "a".rjust(width))

print("é" * 3, 2 * b"ab", bytearray(b"a") * -1, "a" + "é", b"a" + bytearray(b"b"), bytearray(b"a") + memoryview(b"b"))
