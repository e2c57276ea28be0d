print(bytearray(2), bytearray("é", "utf-8"), bytearray(range(3)), bytes(iter([1, 2])), bytes(bytearray(b"a")))

data = bytearray(b"abc")
data.append(100)
data.extend([101])
data += b"f"
data.insert(-9, 95)
print(data, data.pop(), data.pop(0), data.remove(98), data.reverse(), data.copy())

for place in slice(1, 3), slice(4, 2):
    for size in 0, 2, 3:
        data = bytearray(b"abcdef")
        data[place] = b"XYZ"[:size]
        print(data)

# It may be its own source.
data = bytearray(b"abc")
data[1:1] = data
data.extend(data)
data *= 2
print(data)

for number in range(300):
    data.append(number & 255)
del data[3:-2]
print(data)


class Emptier:
    def __index__(self):
        data.clear()
        return 0


try:
    data[0] = Emptier()
except IndexError as error:
    print(error)
