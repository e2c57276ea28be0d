# needs: whole-language
SOURCES = """\
x = [1 2]
x = 1 € 2
print 'x'
f() = 1
if x = 1: pass
{1: 2, 3}
def f(*): pass
def f():|    [(yield) for x in y]
[x := 1 for x in y]
f'{x!z}'
f'{}'
match x:|    case y: pass|    case 1: pass
match x:|    case [y, y]: pass
x = 1 + not y
f(*)
f(**a, *b)
f(a=)
f(a=1 for a in b)
f(a.b=1)
f(None=1)
(**a)
(*a), b
{1:}
{1: *a}
{**a for a in b}
[*a for a in b]
[a, b for a in c]
[a for a b]
a, b: int
f(): int
import a from b
from a import b,
try: pass|except A, B: pass
def f((a, b)): pass
def f(a=): pass
def f(**a, b): pass
def f(*a=1): pass
def f(*a, *b): pass
def f(*a, /): pass
f'{lambda x: 1}'
f'{a! r}'
f'{a b}'
"""

for source in SOURCES.splitlines():
    try:
        compile(source.replace("|", "\n") + "\n", "test", "exec")
    except SyntaxError as error:
        print(type(error).__name__, error.lineno, error.offset, error.msg)
    else:
        print("accepted:", source)
