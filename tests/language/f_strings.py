name, width, value = "é", 8, 3.14159
print(f"{name} {name!r} {name!a} {{}} {width + 1}", f"", f"{width}" "{plain}" f"{name}")
print(f"{value:{width}.{2}f}|{name!r:>{width}}|{width:#x}|{width:=5}|{width:}")
print(f"{width=} { width = } {name=!s} {value=:.1f} {width != 1} {(found := 2)}", found)
print(f"{f"{name + "x"}"} {"\n".join("ab")!r} {({1: 2})[1]} {(lambda: 1)()} {1, 2}")
print(f"""{
    width  # a comment
    + 1
}""", rf"\n{width}\{{")
print(f"{0}{1}{2}{3}{4}{5}{6}{7}{8}{9}a{0}b{1}c{2}d{3}e{4}f{5}g{6}h{7}i{8}j{9}k{0}l{1}m{2}n{3}o{4}")
