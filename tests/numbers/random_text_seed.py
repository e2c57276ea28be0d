# needs: library
import random

for seed in ("anthill", b"x" * 120):
    print(random.Random(seed).getrandbits(64))
