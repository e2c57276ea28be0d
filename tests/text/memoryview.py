from array import array


def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


data = bytearray(b"abcdefgh")
view = memoryview(data)
view[0] = 65
view[1:3] = b"BC"
view[4:] = view[3:7]
print(data, view[-1], len(view[2:]), sum(view[:2]), view[5:].tobytes(), view[1:][:2].tolist(), view[:2].hex())
print(data, view == data, view[1:] != view, view[2:].obj is data)

words = memoryview(array("H", [1, 2, 3]))
words[1:] = words[:2]
words[0] = 300
print(list(words), words.format, words.itemsize, words.nbytes, words.readonly, words[1:] == b"\1\2")

for source in "view[8]", "view['a']", "memoryview('a')":
    attempt(source)
for arguments in "0, 256", "0, 'a'", "slice(2), b'a'", "slice(2), words[:1]":
    attempt(f"view.__setitem__({arguments})")
attempt("memoryview(b'a').__setitem__(0, 1)")

with view[1:] as part:
    items = iter(part)
    next(items)
for source in "part[0]", "len(part)", "bytes(part)", "next(items)", "part == part", "view[0]":
    attempt(source)
