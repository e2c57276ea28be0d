# needs: library
import re

for pattern in r"( ) [a [b-a] * a** a{2,1} \q \x1 \2 (a\1) (?P<1>a) (?P<a>)(?P<a>) (?<=a+) (?z) a(?i) (?(1)a|b|c) é\ ".split():
    try:
        re.compile(pattern)
    except re.error as error:
        print(error, error.pos)

for attempt in (
    lambda: re.sub("a", r"\1", ""),
    lambda: re.sub("a", r"\g<b>", ""),
    lambda: re.match("a", b"a"),
    lambda: re.match(b"a", 1),
    lambda: re.match("a", "a").group(1),
    lambda: re.compile("a{99999999999}"),
    lambda: re.compile(b"a", re.U),
):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)

try:
    re.compile("(" * 1000)
except (RecursionError, re.error):
    print("deep nesting is an error, whatever the size of the stack")

subject = bytearray(b"a-a-a")
try:
    re.sub(b"a", lambda found: subject.clear(), subject)
except BufferError:
    pass
print("survived a subject that shrinks")
