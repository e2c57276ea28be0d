import struct
from struct import calcsize, pack, pack_into, unpack, unpack_from


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


for order in "<>=!":
    format = order + "bB2h I q Q ? c 3s 4p 2x f d"
    packed = pack(format, -1, 255, -300, 300, 0xDEADBEEF, -(1 << 63), 1 << 63, [0], b"c", b"abcd", b"hello", 0.1, 0.1)
    print(packed.hex(), unpack(format, packed))
show("calcsize('bhbi')", "calcsize('<bhbi')", "calcsize('b0i')", "calcsize(b'')", "pack('>3s0s', b'a', b'b')")
show("pack('b', 128)", "pack('<H', -1)", "pack('>Q', 1 << 64)", "pack('h', 1.0)", "pack('d', '')", "pack('c', b'')")
show("pack('<f', 1e39)", "pack('s', '')", "pack('2b', 1)", "unpack('h', b'abc')")
show("calcsize('2')", "calcsize('2 h')", "calcsize('<n')", "calcsize('9' * 30 + 'b')", "calcsize(1)")
buffer = bytearray(6)
pack_into(">H", buffer, 1, 0x1234)
pack_into("b", memoryview(buffer)[3:], -1, -2)
show("buffer", "unpack_from('<H', buffer, offset=-2)", "unpack_from('<I', buffer, 3)", "unpack_from('<I', buffer, -3)")
show("unpack_from('b', buffer, -7)", "pack_into('<I', buffer, 3, 0)", "pack_into('<I', buffer, -3, 0)")
show("struct.error", "pack('b', -128)", "pack('b', -129)", "pack('<q', -(1 << 63) - 1)", "pack('<i', 1 << 31)")
