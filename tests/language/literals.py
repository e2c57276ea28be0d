print(0, 00, 0_0, 1_000, 0xFF_ff, 0o17, 0b101, 1073741823, 1073741824, -1073741825, 0x7FFFFFFFFFFFFFFF)
print(9223372036854775808, -9223372036854775808, 0x1_0000_0000_0000_0000, 1 << 62, 1 << 64, 3**40, 2**-1)
print(1.0, 1.0e3, 0.5, 1_0.0_1e-0_1, 09.5, 1e400, -0.0, 0.0, 7 / 2, -7 // 2, -7 % 3, ~5)
print((0, 0.0, False, -0.0), (1, (2, (3,)), "a" + "b", b"a" + b"b"), ..., 1 if 0 else 2)
print(ascii("\a\b\f\v\0\101\x41\u00e9\U0001f600\ud800"), b"\xff\377" b"\n", rb"\n\"", r"\\")
print("a\
b", """'c"
""", "é" "ü", u"u", "")
size = 1
long = [0, 1, 2, 3, 4, 5, 6, size, *"ab", 7, 8, 9, 10, 11, 12, 13, (size,), -1]
print(long, (*long[:2], *long[-1:]), 3 in {1, 2, 3}, 4 not in [1, 2])
print({0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, **{0: "again"}, 9: 9})
for _ in range(2):
    fresh = [1, 2, 3, 4, 5, 6, 7]
    fresh.append(8)
print(fresh)
match, case, type, _ = 1, 2, 3, 4
print(match, case, type, _, match - 1)
