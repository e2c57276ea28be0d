import builtins
import sys

print(sys.modules["__main__"].__dict__ is globals(), __name__, __builtins__ is builtins)
print(sys.version_info[:2], sys.version_info.major, sys.version_info >= (3, 8), sys.byteorder, sys.maxunicode)
print(sys.maxsize in (2**31 - 1, 2**63 - 1), sys.intern("a" + "bc") is sys.intern("ab" + "c"))
print(sys.exc_info(), sys.exception())
try:
    {}["key"]
except KeyError as error:
    print(sys.exception() is error, sys.exc_info() == (KeyError, error, error.__traceback__))
for arguments in ((), (3,), ("why",), (None,)):
    try:
        sys.exit(*arguments)
    except SystemExit as stop:
        print(repr(stop.code))
sys.displayhook("shown")
sys.displayhook(None)
print(builtins._)
sys.setrecursionlimit(60)
print(sys.getrecursionlimit())
try:
    sys.setrecursionlimit(0)
except ValueError as error:
    print(error)
