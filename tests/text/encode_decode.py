def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


for name in "utf-8", "UTF8", "latin_1", "utf-16", "utf-16-be", "utf-32-le", "utf-8-sig":
    data = "aé".encode(name)
    print(name, data, data.decode(name), str(memoryview(data), name))
print("😀".encode("utf-16-le").decode("utf-16"), b"\xfe\xff\x00a".decode("utf-16"), len(b"\xef\xbb\xbf".decode()))

for errors in "ignore", "replace", "backslashreplace", "xmlcharrefreplace":
    print("a€😀".encode("ascii", errors))
for errors in "ignore", "replace", "backslashreplace", "surrogateescape":
    print(ascii(b"a\xff\xe2\x82b\xf0\x9f".decode(errors=errors)))
print("\udcff".encode(errors="surrogateescape"), "\ud800".encode(errors="surrogatepass"))

attempt(r"b'\xed\xa0\x80'.decode('utf-8', 'surrogatepass')")
attempt(r"b'\xed\xa0\x80'.decode()")
attempt(r"b'a\xe2\x82'.decode()")
attempt(r"b'\x80'.decode('ascii')")
attempt(r"b'a'.decode('utf-16')")
attempt(r"'é€€a'.encode('latin-1')")
attempt(r"'\ud800'.encode()")
attempt("'a'.encode('klingon')")
attempt("'a'.encode('ascii', 'unneeded')")
attempt("'é'.encode('ascii', 'needed')")

print(b"\x01\xab\xff".hex(), b"abcde".hex(":", 2), bytearray(b"abcde").hex(b"-", -2), bytearray.fromhex(" 01 aB"))
attempt("bytes.fromhex('a b')")
