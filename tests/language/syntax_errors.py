SOURCES = """\
x = (1, 2
x = 1)
x = (]
x = 'abc
x = 012
x = 0b12
x = 1abc
a + 1 += 2
del f()
for 1 in x: pass
if x|    pass
if x:|pass
x = 1|    y = 2
if x:|    a|  b
try:|    pass|x = 1
a if b
f(a=1, a=2)
f(a=1, b)
f(x for x in y, 1)
def f(a=1, b): pass
def f(a, a): pass
def f():|    x = 1|    global x
def f():|    nonlocal x
def f():|    from m import *
def f():|    await x
return
break
yield
*a
a, *b, *c = d
f'}'
x = 1|from __future__ import annotations
"""

for source in SOURCES.splitlines():
    try:
        compile(source.replace("|", "\n") + "\n", "test", "exec")
    except SyntaxError as error:
        print(type(error).__name__, error.lineno, error.offset, error.msg)
    else:
        print("accepted:", source)
