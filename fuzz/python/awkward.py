"""For the sweep of natives: finds every built-in callable, prints their names, and calls them with awkward values."""

import sys
from typing import Any

# These change how the rest would run, and the sweep's own script with it.
SKIPPED = "setrecursionlimit", "set_int_max_str_digits", "heap_lock"
# All but the last reach raw memory, which a program may ruin if it asks to.
SKIPPED_MODULES = "uctypes", "_uctypes", "machine", "_viper", "unittest.__main__"

HELPERS = """
import array, collections, functools, gc, io, itertools, operator, re, struct, sys, weakref
victims, countdown = [], [0]

def wreck():
    "Does to the other arguments what no callback should."
    countdown[0] -= 1
    if countdown[0] % 5 == 0:
        gc.collect()
    shrinks, others = countdown[0] % 3, victims[:]
    victims.clear()
    for victim in others:
        for name in ('clear', 'release', 'close') if shrinks else ('extend', 'update'):
            try:
                method = getattr(type(victim), name)
                method(victim) if shrinks else method(victim, dict.fromkeys(range(40)))
            except Exception:
                pass
    victims.extend(others)
    if countdown[0] == 0:
        raise KeyError

def answering(answer):
    return lambda *arguments, **keywords: (wreck(), answer)[1]

def hostile(name, base=object, **answers):
    return type(name, (base,), {f'__{key}__': answering(answer) for key, answer in answers.items()})

Hostile = hostile('Hostile', index=2, float=1.5, eq=False, lt=True, gt=True, hash=1, bool=True, len=3, repr='r',
                  str='s', format='f', call=1, add=1, radd=1, getitem=1, setitem=None, bytes=b'b', fspath='p')
Equal = hostile('Equal', eq=True, hash=1, index=-1, length_hint=2**40, contains=True, missing=1, get=1, set=1)
Liar = hostile('Liar', index='', float='', len=-1, repr=1, str=1, iter=1, hash='', bool=2, buffer=1, format=1,
               complex=1, bytes=1, next=1, reversed=1, dir=1, mro_entries=1, instancecheck=1, trunc='')
HostileStr = hostile('HostileStr', str, hash=1, eq=False, str='s')
HostileInt = hostile('HostileInt', int, hash=1, eq=False, index=9, lt=False)

class Wrecking:
    def __iter__(self):
        for item in 1, 2, (1, 2), 'a':
            wreck()
            yield item
    def keys(self): return self
    def __getitem__(self, key): return wreck()
    def __buffer__(self, flags): return wreck() or memoryview(bytearray(b'buffer'))

class Plain:
    def method(self, a=1, *b, c=2, **d): return super().__repr__()

class Slotted:
    __slots__ = 'a', '__weakref__'

def generator():
    try:
        yield from (yield 1) or [2]
    except KeyError:
        wreck()

async def coroutine(): pass
async def async_generator(): yield 1

def started(iterator): next(iterator); return iterator
def released(): view = memoryview(b'abc'); view.release(); return view
def shrunk(): data = bytearray(40); view = memoryview(data)[8:]; victims.append(data); return view
def grown(piece):
    text = piece * 300
    for _ in range(9): text += piece
    return text
def holed(table): table.pop(next(iter(table))); table.popitem(); return table
def drained(data): del data[:5]; return data
def looped(container): container.append(container); return container
def sub(base, *arguments): return type('Sub', (base,), {})(*arguments)
def filled(mode, text, *size): file = open('a', mode, *size); file.write(text); file.seek(0); return file
def caught():
    try: 1 / 0
    except Exception as error: return error
"""
NUMBERS = """
    0; 1; -1; 2; 3; 7; 64; 255; 256; -129; 0xd800; 0x110000; 2**30; -2**30; 2**31 - 1; -2**31; 2**32; 2**62; -2**62
    2**63 - 1; -2**63; 2**63; 2**64; -2**200; 10**400; sys.maxsize - 1; True; None; 0.0; -0.5; 1e308; 5e-324; 2.0**63
    float('inf'); float('nan'); Hostile(); Equal(); HostileInt(1); sub(int, 2**70); sub(float, 2.5)
"""
TEXTS = r"""
    ''; 'a'; 'abc abc'; 'é日😀'; 'a\0b\r\n\t'; '\ud800'; '%s{}'; 'utf-8'; 'utf-16'; 'big'; 'replace'; 'B'; 'd'; '<2hq'
    '12'; '__class__'; '__dict__'; 'r'; 'exec'; 'é' * 300; sub(str, 'sub'); HostileStr('a'); b''; b'a'; b'\xff\0\x80 a'
    bytes(256); sub(bytes, b'sub'); bytearray(); bytearray(b'abcdefgh'); sub(bytearray, b'abc'); memoryview(b'abcdefgh')
    memoryview(bytearray(16))[::-2]; memoryview(bytearray(16)).cast('i'); released(); shrunk(); array.array('b')
    array.array('i', [1, 2, 3]); array.array('d', [1.5]); array.array('Q', [2**63]); grown('a'); grown('é'); grown(b'a')
    drained(bytearray(b'abcdefghi'))
"""
CONTAINERS = """
    []; [3, 1, 2]; ['b', 'a']; [(1, 2), ('a', 4)]; [Hostile(), Hostile(), Equal(), 1]; looped([1]); sub(list, [1, 2])
    (); (1,); (1, 2, 3); (2**31 - 1,) * 9; (0,) * 9; (int, Plain); (Hostile(), Equal()); sub(tuple, 'ab'); {}; {'a': 1}
    {1: 2, Hostile(): Equal()}; {HostileStr('a'): 1}; {'__slots__': ('a',)}; sub(dict, {1: 2}); set(); {1, 2, 3}
    {Hostile(), Hostile()}; frozenset('ab'); sub(set, [1]); range(0); range(9, 0, -2); range(2**64); Wrecking()
    range(-2**63, 2**63 - 1, 2**62); collections.deque([1, Hostile(), 3], 4); collections.deque(); slice(None)
    slice(1, 2**70); slice(None, None, -2**63); slice(Hostile(), None, Equal()); slice(-1, 0, -2); {1: 2}.keys()
    {1: Hostile()}.items(); {1: 2}.values(); collections.OrderedDict(a=1); collections.defaultdict(Hostile())
    holed(dict.fromkeys('abc')); holed(dict.fromkeys(range(9))); holed(collections.OrderedDict.fromkeys('abcdefg'))
"""
OTHERS = """
    object(); ...; NotImplemented; 1j; complex('inf+nanj'); Liar(); Plain(); Slotted(); sub(Plain); type(sub(Plain))
    int; type; object; str; KeyError; len; [].append; str.upper; int.__add__; (1).__add__; Plain().method; answering(1)
    lambda *a: a; Plain.method.__code__; answering(1).__closure__[0]; vars(Plain); Slotted.a; type(sys)('m')
    property(Hostile(), Hostile()); classmethod(len); staticmethod(1); super(Plain, Plain()); super(Plain); list[int]
    int | str; generator(); started(generator()); coroutine(); coroutine().__await__(); async_generator(); caught()
    async_generator().asend(None); async_generator().aclose(); caught().__traceback__; caught().__traceback__.tb_frame
    OSError(2, 'a', 'b'); UnicodeDecodeError('a', b'b', 5, -9, 'c'); UnicodeEncodeError('a', 'é', -1, 2**30, 'c')
    SyntaxError('a', ('f', -1, 99, 'é', 2**30, -5)); ExceptionGroup('g', [caught()]); StopIteration(1)
    iter([1, 2]); iter((1,)); iter('aé'); iter(b'ab'); iter({1: 2}); iter({1}); iter(range(3)); iter(range(2**64))
    iter(Hostile(), 1); iter(Hostile()); reversed([1]); reversed({1: 2}); reversed('ab'); enumerate('ab', 2**63 - 1)
    zip('ab', Wrecking()); map(Hostile(), 'ab'); filter(None, 'ab'); iter(collections.deque('ab')); itertools.count()
    itertools.chain('a', Wrecking()); itertools.islice('abc', 1, 2); itertools.product('ab', 'c'); itertools.cycle('a')
    itertools.groupby('aab', Hostile()); itertools.tee('ab')[0]; functools.partial(max, 1); operator.itemgetter(1)
    re.compile('(a)(?P<n>b)?'); re.compile(b'.*'); re.match('(a)(?P<n>b)?', 'aé'); re.match(b'.', bytearray(b'a'))
    re.finditer('', 'ab'); struct.Struct('<hq'); struct.iter_unpack('b', bytearray(2)); io.BytesIO(b'a b')
    filled('w+', 'é b\\nc'); filled('w+b', b'a b'); filled('w+b', b'a', 0); io.StringIO('é b')
    weakref.ref(Plain); sys.version_info; __import__('hashlib').sha256()
"""
KEYWORDS = """
    key default reverse start step sep end base encoding errors maxsplit signed length byteorder strict repeat ndigits
    mod file maxlen count pos endpos offset initial n name obj globals locals level fromlist metaclass
""".split()
ACCESSORS = "__get__", "__set__", "__delete__"

helpers: dict[str, Any] = {}
exec(HELPERS, helpers)
GROUPS = [
    [(source, compile(source, "", "eval")) for line in table.strip().split("\n") for source in line.strip().split("; ")]
    for table in (NUMBERS, TEXTS, CONTAINERS, OTHERS)
]
# The recipes whose values are instances of each class.
instances: dict[type, list[Any]] = {}
for recipe in sum(GROUPS, []):
    for ancestor in type(eval(recipe[1], helpers)).__mro__:
        instances.setdefault(ancestor, []).append(recipe)


def is_native(value: object) -> bool:
    return type(value).__name__.endswith(("_descriptor", "builtin_function_or_method", "staticmethod"))


def find_callables() -> dict[str, tuple[Any, type | None]]:
    """Each callable by its name, and the class of its first argument if it is a method."""
    found: dict[str, tuple[Any, type | None]] = {}
    classes = dict.fromkeys([*instances, type(sys.stdout), type(sys.stdout.buffer)])
    for module_name in sys.builtin_module_names:
        for name in dir(module := __import__(module_name)) if module_name not in SKIPPED_MODULES else ():
            value = getattr(module, name, None)
            if isinstance(value, type):
                classes[value] = None
            elif is_native(value) and name not in SKIPPED and not any(value is other for other, _ in found.values()):
                found[f"{module_name}.{name}"] = value, None
    for owner in classes:
        if "__firstlineno__" in vars(owner) or owner.__name__ == "Sub":
            continue
        title = owner.__name__
        # Several types share a name.
        while f"{title}()" in found:
            title += "'"
        found[f"{title}()"] = owner, None
        for name, value in vars(owner).items():
            if is_native(value) and callable(value):
                found[f"{title}.{name}"] = getattr(owner, name), owner
            elif is_native(value):
                found |= {f"{title}.{name}.{way}": (getattr(value, way), owner) for way in ACCESSORS}
    return found


class Dice:
    """Not `random`, which is among the things tested. The constants are those of Knuth's MMIX."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def choice(self, options: Any) -> Any:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return options[(self.state >> 33) % len(options)]


def plan(name: str, case: int) -> tuple[list[Any], list[str]]:
    """The recipes of the arguments, and the keywords of the last of them."""
    _, owner = CALLABLES[name]
    dice = Dice(sum(name.encode()) * 1_000_003 + case)
    count = dice.choice((0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4)) + (owner is None and case > 0)
    recipes = [dice.choice(dice.choice(GROUPS + GROUPS[:2])) for _ in range(count)]
    if owner is not None and dice.choice(range(10)):
        made = ["owner.__new__(owner)", "owner.__new__(type('Sub', (owner,), {}))", "owner()"]
        if name.endswith("__new__"):
            made = ["owner", "type('Sub', (owner,), {})"]
        elif owner in instances and dice.choice(range(6)):
            made = []
        recipes.insert(0, (source := dice.choice(made), source) if made else dice.choice(instances[owner]))
    return recipes, [dice.choice(KEYWORDS)] if recipes and not dice.choice(range(8)) else []


def describe(name: bytes, case: bytes) -> None:
    recipes, keywords = plan(name.decode(), int(case))
    print(int(case), name.decode(), ascii([source for source, _ in recipes]), keywords)


def use(value: Any) -> None:
    """A call may leave an object in a state that only its next use trips over."""
    for step in repr, hash, len, next, next, lambda value: value(), lambda value: value == value:
        try:
            step(value)
        except Exception:
            pass


def attempt(name: bytes, case: bytes) -> None:
    recipes, keywords = plan(name.decode(), int(case))
    callee, helpers["owner"] = CALLABLES[name.decode()]
    helpers["victims"].clear()
    helpers["countdown"][0] = -1
    arguments = []
    try:
        arguments = [eval(code, helpers) for _, code in recipes]
        helpers["victims"] += arguments
        helpers["countdown"][0] = int(case) % 7
        split = len(arguments) - len(keywords)
        arguments.append(callee(*arguments[:split], **dict(zip(keywords, arguments[split:], strict=True))))
    except BaseException:
        pass
    for value in arguments[:1] + arguments[-1:]:
        use(value)


CALLABLES = find_callables()
print(*CALLABLES, sep="\n")
