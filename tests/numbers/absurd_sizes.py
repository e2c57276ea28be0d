# needs: library
# anthill only: CPython would work on some of these for hours.
import math
import random
import struct
from array import array

huge = 1 << 60
for source in (
    "7**huge",
    "1 << huge",
    "(1).to_bytes(huge)",
    "math.factorial(huge)",
    "math.comb(2 * huge, huge)",
    "format(1, f'{huge}')",
    "array('d', [0]) * huge",
    "struct.pack(f'{huge}x')",
    "random.getrandbits(huge)",
):
    try:
        eval(source)
    except (MemoryError, OverflowError, ValueError, struct.error):
        # Which of these it is depends on the size of a word.
        print(source, "is refused")
