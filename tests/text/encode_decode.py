def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


for name in "utf-8", "UTF8", "latin_1":
    data = "aé".encode(name)
    print(name, data, data.decode(name), str(memoryview(data), name))

for errors in "ignore", "replace":
    print("a€😀".encode("ascii", errors))
    print(ascii(b"a\xff\xe2\x82b\xf0\x9f".decode(errors=errors)))

attempt(r"b'\xed\xa0\x80'.decode()")
attempt(r"b'a\xe2\x82'.decode()")
attempt(r"b'\x80'.decode('ascii')")
attempt(r"'é€€a'.encode('latin-1')")
attempt(r"'\ud800'.encode()")
attempt("'a'.encode('klingon')")
attempt("'a'.encode('ascii', 'unneeded')")
attempt("'é'.encode('ascii', 'needed')")

print(b"\x01\xab\xff".hex(), b"abcde".hex(":", 2), bytearray(b"abcde").hex(b"-", -2), bytearray.fromhex(" 01 aB"))
attempt("bytes.fromhex('a b')")
