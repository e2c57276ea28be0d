# anthill only: a MicroPython module truncates stores, and takes a str as a buffer.
import micropython

data = bytearray([257, -1, micropython.const(0)])
data[2] = 0x1234
data.append(2**70 + 5)
memoryview(data)[0] = 0x102
print(data)

data = bytearray(b"<")
data.extend("é")
data += "a"
data[:1] = "["
print(data, b"a" + "b", b",".join(["a", b"b"]), bytes(memoryview("é")[1:]), b"a" == "a")
