seed = 5


def noise(count, limit):
    global seed
    numbers = []
    for _ in range(count):
        seed = (seed * 75 + 74) % 65537
        numbers.append(seed % limit)
    return numbers


for count, other in (3, 4), (6, 30), (24, 5), (20, 21):
    left, right = set(noise(count, 100)), set(noise(other, 100))
    print(left, left | right, left & right, left - right, left ^ right, left.copy(), sep="\n")
    left -= right
    left.update(noise(5, 1000))
    print(left.pop(), left.pop(), left, set(dict.fromkeys(left)), sep="\n")
print({8, 0}, {100, 20, 3, 64, 32, 16, 8}, {number * 8 for number in range(9)})
