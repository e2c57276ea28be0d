import gc

text = "aé€😀\ud800z"
print(len(text), ascii((text[1], text[-3], text[1:4], text[::-1], text[::2], text[4:1:-2], text[9:], list(text))))
print(b"abcd"[1], b"abcd"[::-2], bytearray(b"abcd")[1:3], list(b"ab"))
print(sorted(["😀", "\uffff", "\ud800", "é", "z", ""]) == ["", "z", "é", "\ud800", "\uffff", "😀"])
print(b"a" == bytearray(b"a"), bytearray(b"a") < b"b", "a" == b"a", {"é"[:]: 1}["aé"[1]])

# Long text is indexed through a table, which a collection drops.
for length in 128, 129, 160, 200:
    chars = [chr((0x61, 0xE9, 0x20AC, 0x1F600)[index % 7 % 4] + index % 5) for index in range(length)]
    text = "".join(chars)
    right = 0
    for index in range(0, length, 3):
        right += text[index] == chars[index] and text.find(chars[index], index) == index
        if index == 150:
            gc.collect()
    print(len(text), right, text[length:], text[-2:] == chars[-2] + chars[-1])

for sequence in "ab", "éb", b"ab", bytearray(b"ab"):
    items = iter(sequence)
    print(type(items).__name__, next(items), items.__length_hint__(), list(items), next(items, None))
