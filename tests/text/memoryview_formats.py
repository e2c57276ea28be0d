# needs: whole-language
def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


data = bytearray(b"abcdefgh")
view = memoryview(data)
print(view[::-3].tobytes(), view[1:][::2].tolist(), hash(memoryview(b"ab")[1:]) == hash(b"b"))
view[::-1] = view

words = view.cast("H")
words[1] = 0x3130
print(data, list(words), words.format, words.itemsize, words.nbytes, words.shape, words[::-2].strides)
print(words.cast("B") == view, words[::2].contiguous, view.cast("c")[0], view.toreadonly().readonly)

for source in "view[::2].cast('b')", "view[1:].cast('H')", "words.cast('f')", "b'a'.find(view[::2])":
    attempt(source)
