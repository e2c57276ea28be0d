print("{} {}".format(1, "é"), "{1}{0}{1}".format("a", "b"), "{{{name}}}".format(name=1), "{!r} {!a}".format("é", "é"))
print("{0.imag} {1[0]} {1[key][1]} {1[:]}".format(2, {0: "a", "key": "xy", ":": 3}))
print("[{:{}{}}] [{:€^6.2}] [{:05}] [{:>4}]".format("a", ">", 3, "abc", "a", "é"))


class Missing(dict):
    def __missing__(self, key):
        return key.upper()


print("{a}{b}".format_map(Missing(a=1)))
