"""Nests things in every way that we know. Each must work, or raise RecursionError, SyntaxError or MemoryError.

`anthill nesting.py DEPTH STRIDE` prints how one case in every STRIDE ends. With no arguments it suits a board.
"""

import gc
import sys
from itertools import count
from typing import Any

DEPTH, STRIDE = map(int, sys.argv[1:] or (500, 1))
turns = count()

# Source: what comes first, what is repeated before the middle, the middle, and what is repeated after it.
SOURCES = [
    ("", "(", "1", ")"),
    ("", "[", "1", "]"),
    ("", "{1:", "1", "}"),
    ("", "(1,", "1", ")"),
    ("", "-", "x", ""),
    ("", "not ", "x", ""),
    ("", "x**", "x", ""),
    ("", "x+", "x", ""),
    ("", "1+", "1", ""),
    ("", "x<", "x", ""),
    ("", "x or ", "x", ""),
    ("", "", "x", ".real"),
    ("", "", "f", "(f)"),
    ("", "", "s", "[0]"),
    ("", "f(", "x", ")"),
    ("", "f(*[", "x", "])"),
    ("", "x if x else ", "x", ""),
    ("", "lambda:", "x", ""),
    ("", "lambda a=", "x", ":0"),
    ("", "x=", "x", ""),
    ("", "(x:=", "1", ")"),
    ("", "[", "x", " for x in s]"),
    ("", "(x for x in ", "s", ")"),
    ("", "f'{", "x", "}'"),
    ("", "f'{x:{", "x", "}}'"),
    ("", "'a' ", "'b'", ""),
    ("del ", "(", "x", ",)"),
    ("for ", "[", "x", "]"),
    ("if not ", "(x and not ", "x", ")"),
    ("if x", ":0\nelif x", "", ""),
    ("with ", "m,", "m", ""),
    ("y=[x ", "for x in s ", "]", ""),
    ("y=[x for x in s ", "if x ", "]", ""),
    ("", "@f\n", "def g():0", ""),
    ("import a", ".a", "", ""),
    ("y:", "x|", "x", ""),
    ("async def g():", "await (", "x", ")"),
    ("def g():", "(yield ", "x", ")"),
    ("match x:\n case ", "1|", "2", ""),
    ("match x:\n case ", "[", "y", "]"),
    ("match x:\n case a", ".a", "", ""),
    ("", "x;", "x", ""),
]
# What completes a source that starts with one of these words.
ENDINGS = {"for": " in s:0", "if": ":0", "match": ":0", "with": ":0"}
BLOCKS = "if x:", "for x in s:", "def g():", "class C:", "with m:"
# Objects: the innermost, what wraps it, and the things then done to `a`. `b` is built the same way.
COMMON = "repr(a); a == b; a < b; hash(a); a in [b]; format(a)"
ITERATORS = (
    "map(f, a)",
    "filter(None, a)",
    "zip(a)",
    "enumerate(a)",
    "(x for x in a)",
    "delegate(a)",
    "iter(a.__next__, 0)",
)
TOOLS = "chain(a)", "islice(a, 5)", "cycle(a)", "tee(a, 1)[0]", "accumulate(a)", "groupby(a)", "zip_longest(a)"
OBJECTS = [
    ("[]", "[a]", COMMON + "; I('json').dumps(a); I('json').dumps(a, indent=0); I('copy').deepcopy(a)"),
    ("int", "(a,)", COMMON + "; isinstance(1, a); issubclass(int, a); '%s' % a; 's'.startswith(a); catch(a)"),
    ("{}", "{1: a}", COMMON + "; I('json').dumps(a); a.items() == b.items()"),
    ("{}", "{1: a}.values()", "repr(a)"),
    ("1", "frozenset([a])", COMMON),
    ("1", "slice(a)", COMMON),
    ("1", "I('collections').deque([a], 1)", COMMON),
    ("{}", "type(vars(int))(a)", COMMON + "; len(a); a.get(1); list(a); a | b"),
    ("int", "list[a]", COMMON + "; a.__parameters__; a[int]"),
    ("int", "list[a] | None", COMMON + "; a.__parameters__"),
    ("1", "Node(a)", COMMON + "; len(a); a + 1; a[0]; a(); a.missing; a.deep; bool(a); iter(a); int(a); -a"),
    ("1", "Dying(a)", "0"),
    ("1", "(lambda a: lambda: a())(a)", "a(); a.__closure__ == b.__closure__"),
    ("f", "staticmethod(a)", "a(1); repr(a); a.__isabstractmethod__"),
    ("f", "classmethod(a)", "a.__get__(1)(); repr(a); a.__isabstractmethod__"),
    ("f", "property(a)", "a.__get__(1); a.__isabstractmethod__; a.__name__"),
    ("f", "type(m.__enter__)(a, 1)", COMMON + "; a(); a.__name__; a.__doc__"),
    ("f", "a.__call__", COMMON + "; a(1)"),
    ("f", "I('functools').partial(f, a)", "repr(a)"),
    ("f", "I('functools').partial(map, a)", "list(a(s))"),
    ("b'a'", "memoryview(a)", COMMON + "; a[0]; a.release()"),
    ("KeyError()", "ValueError(a)", "repr(a); str(a); report(a)"),
    ("KeyError()", "OSError(1, a)", "repr(a); str(a)"),
    ("KeyError()", "caused(a)", "report(a); raise_within(a)"),
    ("KeyError()", "ExceptionGroup('', [a])", "repr(a); a.split(KeyError); a.subgroup(f); report(a); catch_star(a)"),
    ("pause()", "wait(a)", "a.send(None); a.send(None), a.throw(KeyError); a.send(None), a.close()"),
    *[("iter(s)", way, "next(a); list(a); next(a), a.throw(KeyError); next(a), a.close()") for way in ITERATORS],
    *[("iter(s)", "I('itertools')." + way, "next(a)") for way in TOOLS],
]
# Cycles, and other things that need no building.
STATEMENTS = """
a = []; a.append(a); b = []; b.append(b); repr(a); a == b
a = {}; a[1] = a; b = {}; b[1] = b; repr(a); a == b
a = Node(1); a.a = a; a.missing
C = type('C', (), {}); C.__call__ = C(); C()()
C = type('C', (), {}); C.__get__ = lambda self, *a: self.x; C.x = C(); C().x
C = type('C', (), {}); C.__init__ = C; C()
C = type('C', (), {}); C.__new__ = C; C()
C = type('C', (), {'__init__': lambda self: C()}); C()
C = type('C', (), {'__getattr__': getattr}); C.__getattr__ = lambda self, name: getattr(self, name); C().x
C = type('C', (), {'__getattribute__': lambda self, name: self.x}); C().x
C = type('C', (), {'__setattr__': lambda self, name, value: setattr(self, name, value)}); C().x = 1
C = type('C', (), {'f': lambda self: super(D, self).f()}); D = type('D', (C,), {}); D().f()
C = type('C', (), {'__class__': property(lambda self: isinstance(self, int))}); isinstance(C(), int)
C = type('C', (), {}); a = C(); a.__bases__ = (a,); issubclass(a, int)
C = type('C', (), {}); a = C(); C.__repr__ = staticmethod(a.__str__); repr(a)
C = type('C', (), {}); a = C(); C.__len__ = staticmethod(type(m.__enter__)(len, a)); len(a)
C = type('C', (), {'__index__': lambda self: s[self]}); s[C()]
C = type('C', (), {'__hash__': lambda self: {self}}); hash(C())
C = type('C', (), {'__lt__': lambda a, b: sorted([a, b])}); C() < C()
C = type('C', (), {'__del__': lambda self: (count.pop(), C(), gc.collect()) if count else 0}); C(); gc.collect()
M = type('M', (type,), {'__instancecheck__': lambda c, x: isinstance(x, c)}); isinstance(1, M('C', (), {}))
M = type('M', (type,), {'mro': lambda c: M('C', (), {})}); M('C', (), {})
a = KeyError(); a.args = (a,); repr(a)
a = KeyError(); a.__cause__ = a.__context__ = a; report(a); raise_within(a)
a = ValueError(); a.args = (a,); str(a)
a = SyntaxError(); a.msg = a; str(a)
a = property(); a.__init__(a); a.__isabstractmethod__
a = staticmethod(f); a.__init__(a); a()
a = super(int, 1); a.__init__(super, a); repr(a); a.x
a = []; a += [map(next, a)] * DEPTH; next(a[0])
a = type(sys)('a'); a.__getattr__ = type(m.__enter__)(getattr, a); a.x
a = 'exec(a)'; exec(a)
g = lambda: g(); sys.setrecursionlimit(DEPTH + 50); g()
g = lambda: next(g() for x in s); sys.setrecursionlimit(DEPTH + 50); g()
g = lambda: (yield from g()); sys.setrecursionlimit(DEPTH + 50); next(g())
g = lambda *a: sorted(s, key=g); sys.setrecursionlimit(DEPTH + 50); g()
a = [Node]; [a.append(type('C', (a[-1],), {})) for _ in range(min(DEPTH // 12, 500))]; Node.x = 1; a[-1].x
I('json').loads('[' * DEPTH + ']' * DEPTH)
I('json').loads('{"a":' * DEPTH + '1' + '}' * DEPTH)
I('re').match('(' * DEPTH + ')' * DEPTH, '')
I('re').match('(?:a|' * DEPTH + ')*' * DEPTH, 'b')
I('re').match('(?=' * DEPTH + ')' * DEPTH, '')
I('re').match('(?:(a)|b)*?c', 'ab' * DEPTH)
('{0:' * DEPTH + '}' * DEPTH).format(1)
('{0' + '.real' * DEPTH + '}').format(1)
"""
HELPERS = """
I, x, s, f, count = __import__, 1, 'a', lambda *a: f, [0] * 30
class Node:
    def __init__(self, a): self.a = a
    def __repr__(self): return repr(self.a)
    def __eq__(self, other): return self.a == other.a
    def __lt__(self, other): return self.a < other.a
    def __hash__(self): return hash(self.a)
    def __len__(self): return len(self.a)
    def __add__(self, other): return self.a + other
    def __neg__(self): return -self.a
    def __int__(self): return int(self.a)
    def __iter__(self): return iter(self.a)
    def __getitem__(self, key): return self.a[key]
    def __call__(self): return self.a()
    def __getattr__(self, name): return getattr(self.a, name)
    deep = property(lambda self: type(self.a) is int or self.a.deep)
class Dying(Node):
    def __del__(self): self.a = None
class Quiet:
    def __enter__(self): self.stream, sys.stderr = sys.stderr, self
    def __exit__(self, *error): sys.stderr = self.stream
    def write(self, text): pass
    def __await__(self): yield
class Manager(Quiet):
    __enter__ = __exit__ = lambda *a: None
m = Manager()
def delegate(a): yield from a
def catch(classes):
    try: raise KeyError
    except classes: pass
def caused(a):
    error = KeyError()
    error.__context__ = a
    return error
def raise_within(a):
    try: raise a
    except KeyError: raise ValueError
def report(a):
    with Quiet(): sys.excepthook(type(a), a, None)
"""
# Not every build has this syntax.
RARE_HELPERS = (
    "async def pause(): await m\nasync def wait(a): await a",
    "def catch_star(a):\n try: raise a\n except* KeyError: raise",
)


def ending(source: str, variables: dict[str, Any]) -> str:
    try:
        exec(source, variables)
    except Exception as error:
        return type(error).__name__
    finally:
        sys.setrecursionlimit(1000)
    return "works"


def attempt(title: str, sources: Any) -> None:
    if next(turns) % STRIDE == 0:
        print(repr(title), end=": ")
        variables = dict(helpers)
        print(*[ending(source, variables) for source in sources])
        variables.pop("a", None), variables.pop("b", None)
        gc.collect()


helpers = {"sys": sys, "gc": gc, "DEPTH": DEPTH}
exec(HELPERS, helpers)
for source in RARE_HELPERS:
    ending(source, helpers)
del HELPERS
# Brackets may nest 200 deep and blocks 100, so the first depth gets past the lexer.
for first, before, middle, after in SOURCES:
    last, depths = ENDINGS.get(first.partition(" ")[0], ""), (45, 190, min(DEPTH, 100_000))
    attempt(first + before + middle + after, (first + before * n + middle + after * n + last for n in depths))
for header in BLOCKS:
    attempt(header, ("".join(" " * i + header + "\n" for i in range(n)) + " " * n + "0" for n in (19, 98, 200)))
for innermost, wrapper, uses in OBJECTS:
    build = f"def build(a):\n for _ in range(DEPTH): a = {wrapper}\n return a\na = build({innermost})"
    attempt(wrapper, [build + f"\nb = build({innermost})" * (" b" in uses), *uses.split("; ")])
for statement in STATEMENTS.strip().split("\n"):
    attempt(statement, [statement])
print("all survived")
