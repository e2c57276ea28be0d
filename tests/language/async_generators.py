# needs: whole-language
async def count(limit):
    for n in range(limit):
        yield n


async def squares():
    async for n in count(3):
        yield n * n


async def main():
    print([n async for n in squares()])
    print([n async for n in (n + 1 async for n in count(2))])


try:
    main().send(None)
except StopIteration:
    print("done")
