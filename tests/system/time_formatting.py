# needs: strftime
import time

for seconds in (0, 1609459200, 1735560245, 1720000000):
    print(time.strftime("%c|%A %B %-d|%j %U %W %G-%V-%u %w|%I%p %D %%", time.gmtime(seconds)))

try:
    time.strftime("%S", (2024, 1, 1, 0, 0, 1.5, 0, 1, 0))
except TypeError as error:
    print(error)
