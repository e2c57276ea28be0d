# anthill only: CPython refuses to resize a bytearray that has views, which takes reference counts.
from array import array

data = bytearray(b"abcd")
view = memoryview(data)[2:]
data.extend(bytes(100))
view[0] = 67
print(data[:4], bytes(view))

data[:1] = view
print(data[:5])

del data[3:]
for use in bytes, sum, len, lambda view: view[1], lambda view: view.__setitem__(1, 0):
    try:
        use(view)
    except BufferError as error:
        print(error)

samples = array("h", [1, 2, 3])
view = memoryview(samples)[::-1]
samples.pop()
try:
    view.tolist()
except BufferError as error:
    print(error)
samples.extend(range(4, 99))
print(view.tolist())
