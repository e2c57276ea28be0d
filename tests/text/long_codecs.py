# A PC converts long text in blocks, which must agree with converting it in pieces that are too short for them.
PLAIN = "plain words " * 6
TEXTS = PLAIN * 2, "Voilà ÿ\x80 " * 14, PLAIN + "žluť 天한\uffff " * 9, "é" * 40 + "😀" + "я" * 70 + "\udc80" + PLAIN


def outcome(convert):
    try:
        return convert()
    except UnicodeError as error:
        return error.start, error.end


for codec in "ascii", "latin-1", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be":
    agreed = []
    for text in TEXTS:
        for errors in "ignore", "replace":
            data = text.encode(codec, errors)
            pieces = [text[at : at + 16].encode(codec, errors) for at in range(0, len(text), 16)]
            agreed.append(data == b"".join(pieces))
            agreed.append(data.decode(codec).encode(codec) == data)
    print(codec, all(agreed), [outcome(lambda: len(text.encode(codec))) for text in TEXTS])

data = (PLAIN + "é" * 40).encode() + b"\xe2\x82 \xff" + PLAIN.encode()
for codec in "ascii", "utf-8":
    for errors in "strict", "ignore", "replace", "surrogateescape":
        print(codec, errors, outcome(lambda: ascii(data.decode(codec, errors)[-78:-70])))
