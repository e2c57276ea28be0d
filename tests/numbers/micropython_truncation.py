# anthill only: in a module written for MicroPython, stores truncate and unpack ignores extra bytes.
import struct
from array import array

import micropython

LIMIT = micropython.const(256)
print(struct.pack("<bHI", LIMIT + 1, -1, 1 << 40 | 7), struct.pack("3s", "abcd"))
print(struct.unpack("<H", b"\x01\x02\x03"))
words = array("H", [0x12345])
words.append(-2)
print(words)
