class Pause:
    def __await__(self):
        return (yield "paused")


class Counter:
    def __init__(self, limit):
        self.left = limit

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self.left:
            raise StopAsyncIteration
        self.left -= 1
        return self.left


class Manager:
    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, kind, error, traceback):
        print("exit", kind, await Pause())
        return True


async def main():
    async for n in Counter(2):
        print(n)
    else:
        print("done")
    print([n * n async for n in Counter(3)], [await Pause() for _ in "a"])
    async with Manager() as entered:
        print(entered)
        1 // 0
    for wrong in 5, [1]:
        try:
            async for _ in wrong:
                pass
        except TypeError as error:
            print(error)
    async with Manager():
        async for n in Counter(5):
            return n


task, sent = main(), None
try:
    while True:
        sent = task.send(sent).upper()
except StopIteration as stop:
    print("returned", stop.value)
