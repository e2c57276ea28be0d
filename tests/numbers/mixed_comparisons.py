nan, inf = float("nan"), float("inf")
values = [-inf, -2.5, -2, -0.0, 0, 0.0, 5e-324, 2, 2.0, 2**30 + 0.5, inf, nan]
for a in values:
    row = ""
    for b in values:
        jumps = (1 if a < b else 0) + (2 if not a <= b else 0) + (4 if a == b else 0) + (8 if a > 2 else 0)
        row += f"{jumps:x}{(a >= b) + 2 * (a != b)} "
    print(row, bool(a), "yes" if a else "no", -a)

others = [None, 0, 1, "", "a", "ab"[:1], True, 1.0, b"a", (1,)]
for a in others:
    print("".join("=" if a == b else "." for b in others), "".join(str(int(a != b)) for b in others))
