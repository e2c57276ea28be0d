import time

start = time.monotonic()
time.sleep(0.01)
print(time.monotonic() - start >= 0.0099, type(time.time()), type(time.perf_counter_ns()))
for seconds in (0, 951782400, 1709251199.9, -1, 4102444800):
    print(tuple(time.gmtime(seconds)))
print(time.gmtime(86400), time.gmtime(0).tm_year, time.mktime(time.localtime(1700000000)))
for bad in (-1, "1", float("nan")):
    try:
        time.sleep(bad)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
