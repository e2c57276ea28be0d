# needs: whole-language
def group():
    return ExceptionGroup("outer", [KeyError(1), ExceptionGroup("inner", [KeyError(2), TypeError(3)]), OSError(4)])


def attempt(exception, action):
    try:
        try:
            raise exception
        except* KeyError as caught:
            print("caught", repr(caught))
            if action == "reraise":
                raise
            if action == "raise":
                raise ValueError(5)
        except* OSError:
            pass
        else:
            print("not reached")
    except Exception as left:
        print("left", repr(left))


for action in "pass", "reraise", "raise":
    attempt(group(), action)
    attempt(KeyError(0), action)
attempt(TypeError(0), "pass")
for types in ExceptionGroup, 5:
    try:
        try:
            raise KeyError
        except* types:
            pass
    except TypeError as error:
        print(error)
