import sys


class Sink:
    def __init__(self):
        self.calls = []

    def write(self, text):
        self.calls.append(text)

    def flush(self):
        self.calls.append("<flush>")


print()
print(1, "é", None, 2.5, [3], -(2**70), True)
print(1, 2, sep="", end="!\n")
print(1, 2, sep=None, end=None, file=None)
sink = Sink()
print("a", 2, sep="-", file=sink, flush=True)
saved, sys.stdout = sys.stdout, sink
print("b")
sys.stdout = None
print("lost")
sys.stdout = saved
print(sink.calls, sys.stdout is sys.__stdout__, sys.stdout.write("é\n"))
for options in ({"sep": 1}, {"end": b""}, {"file": 3}):
    try:
        print("x", **options)
    except (TypeError, AttributeError) as error:
        print(type(error).__name__, error)
