for text in " a b\t\n c ", "\u3000é\x1cb\xa0", b" a\x1cb \xa0 ", bytearray(b" a b "), "":
    print(ascii((text.split(), text.split(None, 1), text.rsplit(maxsplit=1), text.strip(), text.lstrip(), text.rstrip())))

print("a,,b,".split(","), "a---b--c".rsplit("--"), "a,b,c".split(",", 0), "".split(","), b"a::b".split(sep=b"::"))
print("a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), bytearray(b"a").rpartition(b"="))
print("€éa€é".strip("é€"), "èa".strip("é"), b"xxayx".strip(b"xy"))

lines = "a\r\nb\n\rc\x0bd\u2028e\n"
print(lines.splitlines(), ascii(lines.splitlines(True)), lines.encode().splitlines())

print("-".join("abc"), "é".join(["a"]), len(",".join(word for word in ("é", "€"))), ascii("".join([])))
print(b",".join([b"a", bytearray(b"b"), memoryview(b"c")]), bytearray(b",").join([b"a"]))
