"""asyncio. Each feature runs a loop for a number of turns, so that starting it counts for little."""

import asyncio
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine
    from typing import Any

TURNS = 20 if sys.platform == "rp2" else 200


def _together(*works: "Callable[[], Coroutine[Any, Any, object]]") -> None:
    async def main() -> None:
        for task in [asyncio.create_task(work()) for work in works]:
            await task

    asyncio.run(main())


async def _nothing() -> None:
    pass


async def _sleep(seconds: int) -> None:
    await asyncio.sleep(seconds)


async def _pass_turns() -> None:
    for _ in range(TURNS):
        await asyncio.sleep(0)


def run_nothing() -> None:
    asyncio.run(_nothing())


def switch() -> None:
    _together(_pass_turns, _pass_turns, _pass_turns)


def switch_beside_a_sleeper() -> None:
    async def work() -> None:
        sleeper = asyncio.create_task(_sleep(100))
        await _pass_turns()
        sleeper.cancel()

    _together(work, _pass_turns, _pass_turns)


def create_and_await() -> None:
    async def work() -> None:
        for _ in range(TURNS):
            await asyncio.create_task(_nothing())

    _together(work)


def sleep_and_cancel() -> None:
    async def work() -> None:
        for _ in range(TURNS):
            sleeper = asyncio.create_task(_sleep(100))
            await asyncio.sleep(0)
            sleeper.cancel()

    _together(work)


def gather() -> None:
    async def work() -> None:
        await asyncio.gather(*[_nothing() for _ in range(TURNS)])

    _together(work)


def wait_for() -> None:
    async def work() -> None:
        for _ in range(TURNS):
            await asyncio.wait_for(_sleep(0), 100)

    _together(work)


def event_ping_pong() -> None:
    ping, pong = asyncio.Event(), asyncio.Event()

    async def play(mine: asyncio.Event, theirs: asyncio.Event) -> None:
        for _ in range(TURNS):
            await mine.wait()
            mine.clear()
            theirs.set()

    ping.set()
    _together(lambda: play(ping, pong), lambda: play(pong, ping))


def lock_free() -> None:
    async def work() -> None:
        lock = asyncio.Lock()
        for _ in range(TURNS * 3):
            async with lock:
                pass

    _together(work)


def lock_contended() -> None:
    lock = asyncio.Lock()

    async def work() -> None:
        for _ in range(TURNS):
            async with lock:
                await asyncio.sleep(0)

    _together(work, work)


def queue() -> None:
    items: asyncio.Queue[int] = asyncio.Queue(2)

    async def put() -> None:
        for item in range(TURNS):
            await items.put(item)

    async def get() -> None:
        for _ in range(TURNS):
            await items.get()

    _together(put, get)
