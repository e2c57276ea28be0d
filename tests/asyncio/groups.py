# needs: library
import asyncio


async def after(turns, result):
    try:
        for _ in range(turns):
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        print("cancelled", result)
        raise
    if isinstance(result, Exception):
        raise result
    return result


async def outcome(awaitable):
    try:
        print("returned", await awaitable)
    except BaseException as error:
        print("raised", repr(error))


async def group(body, *children):
    async with asyncio.TaskGroup() as tasks:
        made = [tasks.create_task(child) for child in children]
        print(tasks)
        await body
    try:
        tasks.create_task(after(0, None))
    except RuntimeError as error:
        print(error)
    return [task.result() for task in made]


async def cancel_soon(future):
    await after(3, None)
    future.cancel()
    await outcome(future)


async def main():
    twice = asyncio.create_task(after(1, "twice"))
    await outcome(asyncio.gather(after(3, "a"), twice, after(0, "b"), twice))
    await outcome(asyncio.gather())
    await outcome(asyncio.gather(after(1, KeyError(1)), survivor := asyncio.create_task(after(9, "survivor"))))
    await outcome(survivor)
    await outcome(asyncio.gather(after(1, KeyError(1)), after(2, 2), return_exceptions=True))
    await cancel_soon(asyncio.gather(after(99, "x"), after(99, "y")))
    await cancel_soon(asyncio.gather(after(99, "x"), after(0, "y"), return_exceptions=True))

    for when in asyncio.FIRST_COMPLETED, asyncio.FIRST_EXCEPTION, asyncio.ALL_COMPLETED:
        tasks = [asyncio.create_task(after(*pair)) for pair in ((0, 1), (5, KeyError()), (10, 3))]
        done, pending = await asyncio.wait(tasks, return_when=when)
        print(when, [task in done for task in tasks], len(pending))
        await asyncio.gather(*tasks, return_exceptions=True)
    print(await asyncio.wait([asyncio.Future()], timeout=0.001))
    await outcome(asyncio.wait([]))
    tasks = [asyncio.create_task(after(turns, turns)) for turns in (6, 2, 4)]
    print([await result for result in asyncio.as_completed(tasks)])

    await outcome(group(after(0, None), after(2, 1), after(1, 2)))
    await outcome(group(after(99, "body"), after(1, KeyError(1)), after(1, OSError(2)), after(99, "sibling")))
    await outcome(group(after(0, None), after(1, KeyError(1)), after(99, "sibling")))
    await outcome(group(after(1, ValueError("body")), after(99, "child")))
    await outcome(group(after(99, "body"), group(after(0, None), after(1, KeyError("deep")))))
    await cancel_soon(asyncio.create_task(group(after(0, None), after(99, "child"))))
    await cancel_soon(asyncio.create_task(group(after(99, "body"), after(99, "child"))))


asyncio.run(main())
