# needs: whole-language
def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


def show(error, names):
    print(repr(error), "|", error, "|", [getattr(error, name) for name in names.split()])


show(BlockingIOError(11, "later", 4), "characters_written filename")
for error in (
    UnicodeEncodeError("ascii", "aé€", 2, 3, "why"),
    UnicodeEncodeError("ascii", "aé€", 1, 3, "why"),
    UnicodeDecodeError("utf-8", bytearray(b"\xff"), 0, 1, "why"),
    UnicodeTranslateError("é", 0, 1, "why"),
):
    show(error, "encoding object start end reason")
attempt(UnicodeEncodeError, "ascii")
