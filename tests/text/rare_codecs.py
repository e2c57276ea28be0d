# needs: whole-language
def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


for name in "utf-16", "utf-16-be", "utf-32-le", "utf-8-sig":
    data = "aé".encode(name)
    print(name, data, data.decode(name))
for errors in "backslashreplace", "xmlcharrefreplace":
    print("a€😀".encode("ascii", errors))
for errors in "backslashreplace", "surrogateescape":
    print(ascii(b"a\xff\xe2\x82b\xf0\x9f".decode(errors=errors)))
print("😀".encode("utf-16-le").decode("utf-16"), b"\xfe\xff\x00a".decode("utf-16"), len(b"\xef\xbb\xbf".decode()))
print("\udcff".encode(errors="surrogateescape"), "\ud800".encode(errors="surrogatepass"))
attempt(r"b'\xed\xa0\x80'.decode('utf-8', 'surrogatepass')")
attempt(r"b'a'.decode('utf-16')")
attempt(r"b'\xf0a'.decode('utf-32', 'surrogateescape')")
