from math import nextafter

print([nextafter(5e-324, -0.0, steps=steps) for steps in (None, 0, 1, 2)], nextafter(-1e-323, 1.0, steps=2))
