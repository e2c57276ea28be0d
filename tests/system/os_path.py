import os.path
from os.path import commonpath, join, normpath, relpath, split, splitext

for path in ("", "/", "//a", "///a/../..", "a/b/", "a//b.tar.gz", "../a/./.rc", "a.b/c"):
    print(repr(path), split(path), splitext(path), normpath(path))
print(join("a", "b/", "c"), join("a", "/b", ""), join("", "a"))
print(relpath("/a/b/c", "/a/d"), commonpath(["/a/bc", "/a/bd"]), os.path.commonprefix(["/a/bc", "/a/bd"]))
print([normpath(path) for path in ("../../a/..", "a/../..", "//../a", "a/..", "é/./b//", "../a/../../b")])
