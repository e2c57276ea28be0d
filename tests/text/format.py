print("{} {}".format(1, "é"), "{1}{0}{1}".format("a", "b"), "{{{name}}}".format(name=1), "{!r} {!a}".format("é", "é"))
print("[{:{}{}}] [{:€^6.2}] [{:05}] [{:>4}]".format("a", ">", 3, "abc", "a", "é"))
