# needs: whole-language
def attempt(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except BaseException as error:
        print(type(error).__name__ + ":", error)


class Pause:
    def __await__(self):
        yield "paused"


async def numbers():
    try:
        print("sent", (yield 1))
        await Pause()
        yield 2
    except KeyError:
        yield "caught"
    finally:
        await Pause()
        print("cleaned")


async def main():
    print([n async for n in numbers()])
    g = aiter(numbers())
    print(await anext(g), await g.asend("x"), await g.athrow(KeyError), await g.aclose(), await anext(g, "end"))
    g = numbers()
    print(await anext(g, None), g.ag_suspended, g.ag_running, g.ag_await, g.ag_code.co_name, g.ag_frame.f_lineno)
    await g.aclose()


print(list(main().__await__()))
g = numbers()
step = anext(g)
attempt(next, step)
attempt(next, step)
step = anext(g)
print(next(step), g.ag_running)
attempt(next, anext(g))
attempt(next, step)
print(list(g.aclose()))
attempt(aiter, [])
attempt(anext, [])
