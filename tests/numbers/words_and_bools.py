# Ints of one word, and bools, at the edges of their shortcuts.
edges = [0, 1, -1, 7, 2**30, 2**31 - 1, -(2**31), 2**32 - 1, 2**32, 2**53 + 1, -(2**53) - 1]
for a in edges:
    print([a / b for b in edges[1:]], ~a, -a, a // -7, a % -7, a == float(a), a < float(a), a + 0.5)
for a in True, False, 1, 2:
    print([(a & b, a | b, a ^ b, a << b, a >> b, a + b, a * b) for b in (True, False, 1, -0)], a & -1, a // True, a % True)
for data in b"", b"\x80", b"\x01\xff", b"\xff\xff\xff\x7f", b"\x80\0\0\0", b"\xfe\x01\x02\x03\x84", bytes(range(250, 241, -1)):
    for kind in bytes, bytearray, memoryview, list:
        print([int.from_bytes(kind(data), order, signed=signed) for order in ("big", "little") for signed in (False, True)])
