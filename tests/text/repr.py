for text in "plain", "it's", "'\"", "\t\n\r\\\0\x7f", "é\xa0€\u2028😀\U000e0001\ud800":
    print(repr(text), ascii(text))
for data in b"it's", b"'\"", b"\t\n\r\\\0\x7f\xe9":
    print(data, bytearray(data))
