# needs: library
import asyncio


async def wait_for_ever(name):
    try:
        await asyncio.sleep(1000)
    except asyncio.CancelledError as error:
        print(name, "cancelled", error.args)
        raise
    finally:
        await asyncio.sleep(0)
        print(name, "cleaned up")


async def outcome(awaitable):
    try:
        print("returned", await awaitable)
    except BaseException as error:
        print("raised", repr(error), repr(error.__cause__))


async def started(coroutine):
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0)
    return task


async def stubborn():
    try:
        await asyncio.Future()
    except asyncio.CancelledError:
        return asyncio.current_task().uncancel()


async def cancel_self():
    asyncio.current_task().cancel("own")


async def nested():
    async with asyncio.timeout(0) as outer:
        try:
            async with asyncio.timeout(0):
                await wait_for_ever("nested")
        except TimeoutError:
            print("the inner limit must not catch this")


async def rescheduled():
    async with asyncio.timeout(None) as limit:
        print(limit.when(), limit.expired())
        limit.reschedule(asyncio.get_running_loop().time() + 0.001)
        await asyncio.Future()


async def main():
    task = asyncio.create_task(wait_for_ever("unstarted"))
    task.cancel()
    await outcome(task)
    task = await started(wait_for_ever("started"))
    print(task.cancel("why"), task.cancelling(), task.cancelled())
    await outcome(task)
    print(task.cancel(), task.cancelled())
    task = await started(stubborn())
    task.cancel()
    await outcome(task)
    await outcome(asyncio.create_task(cancel_self()))

    inner = await started(wait_for_ever("inner"))
    outer = await started(outcome(inner))
    outer.cancel()
    await outer

    future = asyncio.Future()
    outer = await started(outcome(asyncio.shield(future)))
    outer.cancel()
    await outer
    print(future.done())
    await outcome(asyncio.shield(asyncio.sleep(0, "shielded")))

    await outcome(asyncio.wait_for(wait_for_ever("slow"), 0.001))
    await outcome(asyncio.wait_for(wait_for_ever("no time"), 0))
    await outcome(asyncio.wait_for(asyncio.sleep(0, "quick"), 1000))
    await outcome(asyncio.wait_for(asyncio.sleep(0, "unlimited"), None))
    await outcome(asyncio.wait_for(stubborn(), 0.001))
    await outcome(asyncio.create_task(nested()))
    await outcome(rescheduled())
    print(asyncio.TimeoutError is TimeoutError, asyncio.current_task().cancelling())
    await started(wait_for_ever("left over"))


asyncio.run(main())
