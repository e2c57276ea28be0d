# Not from CPython, which has no such module and refuses both operands.
import micropython


def sleep():
    yield "generator"


class Flag:
    def __iter__(self):
        yield "iterable"
        return 7


async def main():
    await sleep()
    print(await Flag())


task = main()
print(task.send(None), task.send(None))
try:
    task.send(None)
except StopIteration:
    print("done")
