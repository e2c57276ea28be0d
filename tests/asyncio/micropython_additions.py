# needs: library
# anthill only: these are MicroPython's
import uasyncio as asyncio
import uselect as select


class Port:
    def __init__(self):
        self.received, self.sent = b"", b""

    def ioctl(self, request, events):
        assert request == 3
        return events & (select.POLLOUT | (select.POLLIN if self.received else 0))

    def read(self, count):
        data, self.received = self.received[:count], self.received[count:]
        return data or None

    def write(self, data):
        self.sent += data[:2]
        return len(data[:2])


class Unpollable:
    read = None


port, flag = Port(), asyncio.ThreadSafeFlag()
poller = select.poll()
poller.register(port, select.POLLIN)
assert poller.poll(0) == poller.poll(2) == []
port.received = b"on"
assert poller.poll() == list(poller.ipoll(0, 1)) == [(port, select.POLLIN)]
assert poller.poll(0) == []
poller.modify(port, select.POLLOUT)
assert poller.poll() == [(port, select.POLLOUT)]
poller.unregister(port)
assert poller.poll(0) == []
assert select.select([port, flag], [port], [port]) == ([port], [port], [])


async def early():
    print("made before run")
    await asyncio.sleep_ms(1)
    flag.set()
    await asyncio.sleep_ms(1)
    port.received += b"e\ntwo"


def generator():
    yield from asyncio.sleep_ms(0)
    yield from asyncio.sleep(0)
    return "generator"


async def main():
    await flag.wait()
    print("flag")
    stream = asyncio.StreamReader(port)
    print(await stream.readline(), await stream.readexactly(2), await stream.read(9))
    await stream.awrite("hello")
    print(port.sent, await asyncio.create_task(generator()))
    for waiting in flag.wait(), stream.read(1), asyncio.StreamReader(Unpollable()).read(1):
        try:
            await asyncio.wait_for_ms(waiting, 2)
        except (asyncio.TimeoutError, TypeError) as error:
            print(repr(error))


asyncio.create_task(early())
asyncio.run(main())

asyncio.get_event_loop().call_soon(print, "on the one loop")
asyncio.run(asyncio.sleep_ms(0))
