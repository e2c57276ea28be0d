# needs: whole-language
def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


group = BaseExceptionGroup("all", [ValueError(1), ExceptionGroup("inner", [KeyError(2), ValueError(3)])])
group.add_note("note")
print(type(group), group, group.message, group.exceptions, isinstance(group, Exception))
match, rest = group.split(ValueError)
print(repr(match), repr(rest), match.__notes__, match.__notes__ is group.__notes__)
print(group.subgroup(Exception) is group, group.subgroup(OSError), repr(group.subgroup(lambda e: e.args == (2,))))
print(type(BaseExceptionGroup("stop", [KeyboardInterrupt()])))
attempt(ExceptionGroup, "stop", [KeyboardInterrupt()])
attempt(ExceptionGroup, "none", [])
attempt(ExceptionGroup, "odd", [1])
attempt(ExceptionGroup, "set", {ValueError()})
attempt(group.split, int)
