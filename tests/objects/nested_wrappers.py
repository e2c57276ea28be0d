nested = len
for _ in range(600):
    nested = property(nested)
try:
    print(nested.__isabstractmethod__)
except RecursionError:
    print(False)
