# A declaration anywhere in a module holds for the module's own code, before it as well as after.
SOURCE = """
x = 1
for i in range(3):
    if i:
        x += i
y = x
def f():
    def g():
        global x, z
        return x, z
    return g()
z = 5
result = f()
del z
"""
for padding in 0, 300:
    outer, inner = {}, {}
    exec("early = 0\n" * padding + SOURCE.replace("def f", "early = 0\n" * padding + "def f"), outer, inner)
    print(outer["x"], "z" in outer, "x" in inner, inner["y"], inner["result"])
