# anthill only: MicroPython's modules
import gc
import sys
import time
import micropython
import utime
from micropython import const

LIMIT = const(5)
print(LIMIT, utime is time, sys.implementation.name, sys.implementation.version >= (1, 20, 0))
last = time.ticks_add(0, -1)
print(time.ticks_diff(3, last), time.ticks_diff(last, 3), time.ticks_add(last, 2))
start = time.ticks_ms()
time.sleep_ms(3)
time.sleep_us(-1)
print(time.ticks_diff(time.ticks_ms(), start) >= 3)
print(time.gmtime(86400), time.mktime((1970, 1, 2, 0, 0, 0, 0, 0)), type(time.time()))
gc.collect()
before = gc.mem_alloc()
block = bytearray(5000)
gc.collect()
print(5000 <= gc.mem_alloc() - before < 6000, gc.mem_free() > 0)
sys.print_exception(KeyError("shown"))
