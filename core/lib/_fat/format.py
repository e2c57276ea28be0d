"""Formatting a device as FAT. It is loaded only for that."""

from __future__ import annotations

import errno
from struct import pack

from .volume import BLOCK_COUNT, BLOCK_SIZE, CHAIN_END, INITIALISE, SYNC, Volume, failure, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def mkfs(bdev: Any) -> None:
    bdev.ioctl(INITIALISE, 0)
    size, total = bdev.ioctl(BLOCK_SIZE, 0) or 512, bdev.ioctl(BLOCK_COUNT, 0)
    bits = 12 if total < 8400 else 16 if total < 1 << 20 else 32
    reserved, root, run = (32, 0, 8) if bits == 32 else (1, -(-(4096 if total < 8400 else 16384) // size), 1)
    while total // run > {12: 4084, 16: 65524, 32: 1 << 20}[bits] and run * size < 32768:
        run *= 2
    table = ((total // run + 2) * bits // 8) // size + 1
    if total < reserved + 2 * table + root + 4 * run:
        raise failure(errno.EINVAL)
    few = total if total < 65536 else 0
    fields = size, run, reserved, 2, root * size // 32, few, 0xF8, table * (bits < 32), 63, 255, 0, total - few
    boot = b"\xeb\x58\x90ANTHILL " + pack("<HBHBHHBHHHII", *fields)
    if bits == 32:
        boot += pack("<IIIHH12x", table, 0, 2, 1, 6)
    boot += pack("<HBI", 0x80, 0x29, now()) + f"NO NAME    FAT{bits}   ".encode()
    chains = pack("<3I", CHAIN_END - 7, CHAIN_END, CHAIN_END) if bits == 32 else b"\xf8" + b"\xff" * (bits // 4 - 1)
    boot = boot.ljust(510, b"\0") + b"\x55\xaa"
    sectors = {0: boot, reserved: chains, reserved + table: chains}
    if bits == 32:
        free = (total - reserved - 2 * table) // run - 1
        sectors[6], sectors[1] = boot, pack("<4s480x4sII14x2s", b"RRaA", b"rrAa", free, 3, b"\x55\xaa")
    volume = Volume(bdev)
    for sector in reversed(range(reserved + 2 * table + (root or run))):
        volume._transfer(True, sector, bytearray(sectors.get(sector, b"").ljust(size, b"\0")))
    bdev.ioctl(SYNC, 0)
