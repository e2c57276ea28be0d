import sys


class Lines:
    def __init__(self, *lines):
        self.lines = list(lines)

    def readline(self):
        return self.lines.pop(0)


sys.stdin = Lines("one\n", "two", "")
print(repr(input("? ")), repr(input()))
try:
    input(3)
except EOFError as error:
    print(error)
