class Name(str):
    pass


class Packet(bytes):
    pass


class Frame(bytearray):
    def __init__(self, size):
        super().__init__(size)
        self.size = size


for value in Name("é b"), Packet(b"a b"), Frame(2):
    value.note = 1
    results = value[:], value + value, value * 1, value.strip(), value.split()[0], value.ljust(0), value.join([value])
    print(repr(value), len(value), value.note, {type(result).__name__ for result in results})

print(type(str(Name("a"))), {"a": 1}[Name("a")], {b"a": 1}[Packet(b"a")], type(Packet.fromhex("61")), f"{Name('a'):>2}")


class Encodable:
    def __bytes__(self):
        return b"encoded"


print(bytes(Encodable()), b"%s" % Encodable(), Packet(Encodable()))
