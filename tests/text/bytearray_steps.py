# needs: whole-language
for place in slice(None, None, -2), slice(1, None, 3):
    for size in 0, 2, 3:
        data = bytearray(b"abcdef")
        try:
            data[place] = b"XYZ"[:size]
        except ValueError as error:
            print(error)
        print(data)

data[::-1] = data
del data[::2]
print(data)
