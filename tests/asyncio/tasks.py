# needs: library
import asyncio
import gc


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except BaseException as error:
        print(type(error).__name__, error)


async def count(name, times):
    for number in range(times):
        print(name, number)
        await asyncio.sleep(0)
    return name


class Awaitable:
    def __await__(self):
        return asyncio.sleep(0, "custom").__await__()


class Odd:
    def __await__(self):
        yield 5


async def main():
    loop = asyncio.get_running_loop()
    a, b = asyncio.create_task(count("a", 3)), asyncio.create_task(count("b", 2), name="bee")
    a.add_done_callback(lambda task: print("done", task.result()))
    loop.call_soon(print, "soon")
    loop.call_soon(print, "never").cancel()
    print(a.get_name(), b.get_name(), asyncio.current_task().get_name(), len(asyncio.all_tasks()))
    attempt(a.result)
    attempt(a.exception)
    attempt(a.set_result, 1)
    print(await a, await b, a.done(), a.cancelled(), a.exception())
    print(await asyncio.ensure_future(Awaitable()), await asyncio.sleep(0.001, "slept"))
    attempt(asyncio.create_task, 5)
    attempt(asyncio.ensure_future, 5)
    attempt(asyncio.run, inner := count("inner", 1))
    print(asyncio.iscoroutine(inner), asyncio.iscoroutine(a), asyncio.isfuture(a), asyncio.iscoroutinefunction(count))
    inner.close()
    try:
        await Odd()
    except RuntimeError as error:
        print(error)

    future = loop.create_future()
    print(future)
    future.add_done_callback(print)
    print(future.remove_done_callback(print))
    loop.call_later(0.001, future.set_result, [1])
    print(await future, future, future.cancel())
    attempt(future.set_result, 2)
    future = asyncio.Future()
    future.set_exception(KeyError)
    attempt(future.result)
    print(future)

    now, last = loop.time(), loop.create_future()
    loop.call_at(now + 0.003, last.set_result, None)
    loop.call_at(now + 0.002, print, "second")
    loop.call_at(now + 0.001, print, "first")
    for _ in range(20):
        loop.call_at(now, print, "never").cancel()
    await last
    return "result"


print(asyncio.run(main()))
attempt(asyncio.run, 5)
attempt(asyncio.get_running_loop)
attempt(asyncio.create_task, unused := main())
unused.close()


async def fail(error):
    raise error


attempt(asyncio.run, fail(ValueError("raised")))
attempt(asyncio.run, fail(SystemExit(3)))


async def unobserved():
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda _, context: print(context["message"][:21], repr(context["exception"])))
    asyncio.create_task(fail(KeyError("lost")))
    kept = asyncio.create_task(fail(KeyError("kept")))
    for _ in range(3):
        await asyncio.sleep(0)
    gc.collect()
    print(repr(kept.exception()))
    loop.call_soon(int, "x")
    await asyncio.sleep(0)


asyncio.run(unobserved())

loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
print(asyncio.get_event_loop() is loop, loop.run_until_complete(count("c", 1)))
loop.call_soon(attempt, loop.run_until_complete, loop.create_future())
loop.call_soon(attempt, loop.close)
loop.call_later(0.001, loop.stop)
loop.run_forever()
loop.call_soon(loop.stop)
attempt(loop.run_until_complete, loop.create_future())
loop.close()
attempt(loop.call_soon, print)
