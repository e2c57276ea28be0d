# host only: it reads to the end of standard input
import select
import sys

# The tests give it no input, and the end of input is something to read.
poller = select.poll()
poller.register(sys.stdin, select.POLLIN)
print([number for number, _ in poller.poll()], repr(sys.stdin.read()))
poller.unregister(0)
poller.register(sys.stdout)
print(poller.poll(0))
print(select.select([sys.stdin], [1], [], 0) == ([sys.stdin], [1], []))
for action in lambda: poller.unregister(0), lambda: poller.modify(0, 1), lambda: poller.register("x"):
    try:
        action()
    except Exception as error:
        print(repr(error))
