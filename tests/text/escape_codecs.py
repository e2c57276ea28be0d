# needs: whole-language
for codec in "unicode_escape", "raw-unicode-escape":
    print("a\\'\"\t\n\r\0\x7f\xe9\u20ac\ud800\U0001f600".encode(codec), "a\\n".encode(codec))
    for data in (
        b"plain \xe9",
        rb"\\ \' \" \a\b\f\n\r\t\v \0\18\1011 \x41\u20ac\U0001F600 \N{DEGREE SIGN}",
        b"one\\\ntwo",
        rb"\\u0041 \\\u0041",
        b"end\\",
        rb"\x4g",
        rb"a\u12",
        rb"\U0000004z",
        rb"\U00110000!",
        rb"\Nx",
        rb"\N{}",
        rb"\N{open",
        rb"\N{no such name}.",
    ):
        try:
            print(ascii(data.decode(codec)))
        except UnicodeDecodeError as error:
            print(error, [ascii(data.decode(codec, errors)) for errors in ("ignore", "replace", "backslashreplace")])
