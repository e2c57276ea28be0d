# Positions count characters, and limits behave as a slice's do, but for a start past the end.
for text, part in ("aé€aé€", "é€"), ("abcabc", "bc"), (b"abcabc", b"bc"), (bytearray(b"abcabc"), memoryview(b"bc")):
    print(text.find(part), text.rfind(part), text.index(part, 2), text.rindex(part, None, -1), text.count(part))
    print(text.find(part, -1), text.count(part, 2), part in text, text.startswith(part, 1), text.endswith(part, 0, 3))
    empty = text[:0]
    print(text.find(empty, 6), text.find(empty, 7), text.count(empty), text.count(empty, 7), text.startswith(empty, 7))
    print(text.removesuffix(part), text.removeprefix(part), text.endswith((text + text, text[-1:])))

print(b"abc".find(98), b"abc".count(0), 99 in b"abc", "abc".find("c", -(10**30), 10**30))

# Long near misses, which the plain search hands over to the linear one.
needle = "a" * 150 + "b" + "a" * 150
text = "a" * 1500 + needle + "a" * 1500
print(text.find(needle), text.rfind(needle), text.count(needle), needle in "a" * 3000)
