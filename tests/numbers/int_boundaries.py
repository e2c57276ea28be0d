# Every operator across the sizes at which an int changes its form, on 32 bits and on 64.
edges = [0, 1, 3]
for bits in (15, 30, 31, 32, 62, 63, 64, 96):
    edges += [(1 << bits) - 1, 1 << bits]
edges += [-edge for edge in edges[1::2]] + [-(1 << 30), -(1 << 62), -(1 << 64)]


def digest(results):
    total = 0
    for result in results:
        assert int(hex(result), 16) == result and hash(result) == hash(result + (1 << 99) - (1 << 99))
        total = (total * 1000003 + result) % ((1 << 89) - 1)
    return total


for name, function in [
    ("+", lambda a, b: a + b),
    ("-", lambda a, b: a - b),
    ("*", lambda a, b: a * b),
    ("//", lambda a, b: a // (b or 7)),
    ("%", lambda a, b: a % (b or 7)),
    ("&", lambda a, b: a & b),
    ("|", lambda a, b: a | b),
    ("^", lambda a, b: a ^ b),
    ("<", lambda a, b: int(a < b)),
]:
    print(name, digest(function(a, b) for a in edges for b in edges[::3]))
counts = (0, 1, 2, 30, 31, 32, 33, 63, 64, 65, 200)
print("<<", digest(a << count for a in edges for count in counts))
print(">>", digest(a >> count for a in edges for count in counts))
print("unary", digest(function(a) for a in edges for function in (lambda x: -x, lambda x: ~x, abs)))
