# anthill only: CPython's powers are the C library's, which rounds some ties and near ties the wrong way.
# Dividing ints rounds correctly, so it gives the right power.


def exact(numerator, denominator, count):
    return numerator**count / denominator**count if count >= 0 else denominator**-count / numerator**-count


print([n for n in range(-323, 309, 7) if 10.0**n != exact(10, 1, n)], 10.0**22, 10.0**23, 10.0**210)
ties = [(3, 34), (9, 17), (17, 13), (1553, 5), (1555, 5), (1559, 5), (208065, 3)]
print([(x, n) for x, n in ties if float(x) ** n != float(x**n)])
for x in 0.09, 0.13, 0.17, 1.05, 23.0, 61.0, 65.0, 71.0:
    print(x, [n for n in range(-12, 68) if x**n != exact(int(x * 2**60), 2**60, n)])
print(0.13**6, (-0.09) ** 29, 2.0**-1074, 2.0**-1075, 0.5**1075)
