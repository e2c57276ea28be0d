"""How much fits on the board, and how long it pauses. Run it with `tools/vpico/vpico run`."""

# The type checker does not know what a board adds to gc and time.
# mypy: disable-error-code="attr-defined, no-any-return"

import gc
import time


class Reading:
    def __init__(self, previous: "Reading | None") -> None:
        self.previous = previous
        self.channel = 3
        self.value = 1000


def how_many_fit(make: type[Reading]) -> int:
    chain, count = None, 0
    try:
        while True:
            chain = make(chain)
            count += 1
    except MemoryError:
        return count


def largest_buffer() -> int:
    low, high = 0, gc.mem_free()
    while high - low > 64:
        middle = (low + high) // 2
        try:
            bytearray(middle)
            low = middle
        except MemoryError:
            high = middle
    return low


def fragmented_percent() -> int:
    """Largest buffer as a share of free memory, once every other small object is dropped."""
    gc.collect()
    blocks: list[bytes | None] = [None] * (gc.mem_free() // 90)
    try:
        for i in range(len(blocks)):
            blocks[i] = bytes(80)
    except MemoryError:
        pass
    for i in range(0, len(blocks), 2):
        blocks[i] = None
    gc.collect()
    free = gc.mem_free()
    return 100 * largest_buffer() // free


def pause_us() -> int:
    live = [[Reading(None) for _ in range(40)] for _ in range(40)]
    start = time.ticks_us()
    gc.collect()
    return time.ticks_diff(time.ticks_us(), start) if live else 0


gc.collect()
print("free_bytes", gc.mem_free())
print("pause_us", pause_us())
print("fragmented_percent", fragmented_percent())
count = how_many_fit(Reading)
gc.collect()
print("instances", count)
