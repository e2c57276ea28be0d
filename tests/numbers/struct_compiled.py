# needs: whole-language
from struct import Struct, iter_unpack, pack, unpack


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "->", type(error).__name__, error)


buffer = bytes(range(6))
pair = Struct(b"<2B")
show("pair", "pair.format, pair.size", "pair.unpack(pair.pack(1, 2))", "list(pair.iter_unpack(buffer))")
show("iter_unpack('<I', buffer)", "iter_unpack('', b'')")
show("pack('<e', 65520.0)", "pack('<e', 6e-8)", "unpack('>e', pack('>e', 1.5))")
