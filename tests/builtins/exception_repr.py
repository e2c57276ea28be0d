import struct

print(repr(struct.error("short")), repr(struct.error()), repr(KeyError(1, 2)))
