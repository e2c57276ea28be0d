def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


for number in (0, 1, -1, 127, -128, 128, -129, 1 << 32, -(1 << 63)):
    for order in ("big", "little"):
        packed = number.to_bytes(9, order, signed=True)
        print(packed.hex(), int.from_bytes(packed, order, signed=True), int.from_bytes(packed, order))
show("(255).to_bytes()", "(256).to_bytes()", "(128).to_bytes(1, signed=True)", "(-1).to_bytes(1)", "(0).to_bytes(0)")
show("(1).to_bytes(-1)", "(1).to_bytes(1, 'middle')", "int.from_bytes([1, 0])", "int.from_bytes(b'')")
show("int.from_bytes(3)", "int.from_bytes('a')", "bool.from_bytes(b'\\2')", "int.from_bytes(memoryview(b'ab'), 'little')")
