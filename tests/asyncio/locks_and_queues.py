# needs: library
import asyncio
from asyncio import Event, Lock, Queue, create_task, gather, sleep


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except Exception as error:
        print(repr(error))


async def hold(lock, name):
    async with lock:
        print(name, "in", lock.locked())
        await sleep(0)
        print(name, "out")


async def consume(queue, name):
    while True:
        print(name, "got", await queue.get())
        queue.task_done()


async def main():
    event = Event()
    waiters = [create_task(event.wait()) for _ in range(3)]
    await sleep(0)
    waiters[1].cancel()
    event.set()
    event.clear()
    print(await gather(*waiters, return_exceptions=True), event.is_set())

    for lock in Lock(), asyncio.Semaphore(2):
        await gather(*[hold(lock, name) for name in "abcd"])
    for lock in Lock(), asyncio.BoundedSemaphore():
        await lock.acquire()
        first, second, third = [create_task(hold(lock, name)) for name in "xyz"]
        await sleep(0)
        first.cancel()
        lock.release()
        second.cancel()
        await third
        print(lock.locked())
        attempt(lock.release)
    attempt(asyncio.Semaphore, -1)

    condition, items = asyncio.Condition(), []

    async def take():
        async with condition:
            await condition.wait_for(lambda: items)
            return items.pop()

    takers = gather(take(), take())
    for item in "pq":
        await sleep(0)
        async with condition:
            items.append(item)
            condition.notify_all()
    print(await takers)
    attempt(condition.notify)

    queue = Queue[int](2)
    consumers = [create_task(consume(queue, name)) for name in "mn"]
    for number in range(5):
        await queue.put(number)
        print("put", number, queue.qsize(), queue.full())
    await queue.join()
    queue.put_nowait("passed on")
    consumers[0].cancel()
    await queue.join()
    attempt(queue.task_done)
    attempt(queue.get_nowait)

    for kind in Queue, asyncio.LifoQueue, asyncio.PriorityQueue:
        queue = kind(3)
        for number in 2, 3, 1, 4:
            attempt(queue.put_nowait, number)
        print([await queue.get() for _ in range(3)], queue.empty())


asyncio.run(main())
