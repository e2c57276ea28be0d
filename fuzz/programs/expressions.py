"""Random expressions of a wanted type.

A variable's first letter gives its type, so that most operations succeed. Nothing may grow faster than by a constant
for each statement that runs, and nothing may show what Python leaves open, such as the order of a set.
"""

import random
import re
from dataclasses import dataclass, field

# In a template, <i> is an int expression, <=i> a variable that holds one, and <K>, <N>, <C>... come from `special`.
INTS = """
    (<i> + <i>) | (<i> - <i>) | (<i> * <K>) | (<K> * <i>) | (<i> * (<i> % 70000)) | (<i> // <K>) | (<i> % <K>)
    (<i> // (<i> or 1)) | (<i> % <i>) | (<i> & <i>) | (<i> ^ <i>) | (<i>|<i>) | (<i> << <N>) | (<i> >> <N>)
    (<i> << (<i> & 63)) | (<i> >> (<i> & 127)) | (-<i>) | (~<i>) | (+<i>) | abs(<i>) | ((<i> % 99) ** <N>)
    (<=i> + <K>) | (<=i> - <K>) | (<K> - <=i>) | (<=i> & <K>) | (<=i> + <=i>) | (<=i> >> <N>) | ((<=i> + <i>) & 0xffff)
    len(<l>) | len(<s>) | len(<d>) | len(<y>) | <l>[<X>] | <t>[<X>] | <y>[<X>] | <d>.get(<s>, <i>) | <d>[<s>]
    <=l>[<=i> % 3] | sum(<l>) | min(<i>, <i>) | max(<l>, default=<i>) | int(<b>) | int(<f> % 1e9) | divmod(<i>, <K>)[1]
    <o>.x | <o>.y | <=o>.x | <o>.total | <o>.scaled(<i>) | <o>.scaled(by=<i>) | <o>[<i>] | <o>(<i>, <i>) | <o>.missing
    <s>.find(<s>) | <s>.count('a') | <l>.count(<i>) | <i>.bit_length() | pow(<i>, <N>, 1009) | round(<f> % 1e6)
    <F> | <F> | <F> | next(<G>, <i>) | sum(<G>) | int.from_bytes(<y>[:9], 'little') | getattr(<o>, 'z', <i>)
    <=l>.pop() | <d>.setdefault(<s>, <i>) | (<b> + <b>) | ord((<s> + 'x')[0]) | (lambda a, b=<i>: a - b)(<i>)
"""
FLOATS = """
    (<f> + <f>) | (<f> - <i> % 1000) | (<f> * <f>) | (<f> / <f>) | (<i> / <K>) | (<f> // 3) | (<f> % 7.5) | (-<f>)
    abs(<f>) | float(<i>) | (<i> * 0.5) | round(<f>, 2) | min(<f>, <f>) | (<=f> * <=f> + <=f>) | (<=i> + <=f>)
"""
BOOLS = """
    (<i> <C> <i>) | (<=i> <C> <K>) | (<=i> <C> <=i>) | (<i> <C> <i> <C> <i>) | (<f> <C> <f>) | (<i> <C> <f>)
    (<s> <C> <s>) | (<l> <C> <l>) | (<t> <C> <t>) | (not <a>) | (<i> in <l>) | (<s> not in <d>) | (<s> in <s>)
    (<i> in (1, 2, 3)) | (<i> in {0, 5}) | (<a> is None) | (<a> is not None) | (<a> == <a>) | (<o> <C> <o>) | bool(<a>)
    isinstance(<a>, (int, str)) | <s>.startswith(<s>) | any(<l>) | all(<G>) | hasattr(<o>, 'z') | (<i> in range(<N>))
"""
STRS = """
    (<s> + <s>[:4]) | (<s>[:3] * 2) | <s>[<S>] | <s>[<X>] | str(<i>)[:30] | repr(<a>)[:30] | <s>.upper() | <s>.strip()
    <s>.replace('a', 'b') | '-'.join(map(str, <l>[:3]))[:30] | ('%d:%5s' % (<i>, <s>))[:30] | chr(97 + <i> % 300)
    '{}{!r:>6}'.format(<i>, <s>)[:30] | f'{<=i>:x}.{<=s>!r:.9}{<=f>:8.3g}'[:40] | f'{<=i> % 999:{<N>}}' | hex(<i>)[:20]
    type(<a>).__name__ | <y>.hex()[:8] | <s>.partition('b')[0] | min(<d>, default='') | f'{<=l>[:2]=}'[:30]
"""
LISTS = """
    [<i>, <i>, <i>] | [<i>] | [*<l>[:3], <i>, *<t>[:2]] | (<l> + <l>[:2]) | <l>[<S>] | sorted(<l>) | list(<t>)
    sorted(<l>, key=lambda n: n % 5, reverse=<b>) | list(range(<N>)) | list(<G>) | list(<d>.values()) | list(<y>)
    sorted({<i>, <i>, *<l>}) | list(reversed(<l>)) | ([<i>] * 3) | list(map(abs, <l>)) | list(filter(None, <l>))
    <[> | <[> | <[> | [a * b % 1000 for a, b in zip(<=l>, <=t>)] | [a + b for a, b in enumerate(<=l>)] | list(<o>)
"""
TUPLES = "(<i>, <i>) | (<i>, <i>, <i>) | tuple(<l>) | (*<l>[:3], <i>) | <t>[<S>] | divmod(<i>, <K>) | (<t> + (<i>,))"
DICTS = """
    {<s>: <i>, <s>: <i>} | {'a': <i>, 'b': <i>} | {**<d>, <s>: <i>} | dict(a=<i>, c=<i>) | (<d>|<d>) | <d>.copy()
    dict(zip(<s>, <l>)) | <{>
"""
BYTES = "bytearray(<y>[<S>]) | (<y> + <y>[:2]) | bytearray(<s>.encode()) | bytearray(n & 255 for n in <=l>)"
OBJECTS = "<O>(<i>, <i>) | <O>(<i>) | <O>(y=<i>, x=<i>) | (<o> + <o>) | (<i> + <o>) | (-<o>) | <O>.make(<i>)"


def templates(table: str) -> list[str]:
    return re.split(r" \| |\n\s*", table.strip())


TEMPLATES = {
    kind: templates(table)
    for kind, table in zip("ifbsltdyo", (INTS, FLOATS, BOOLS, STRS, LISTS, TUPLES, DICTS, BYTES, OBJECTS), strict=True)
}
# Around the edges of operands, small ints and boxed ints on either word size.
EDGES = [
    sign * (2**bits + step) for bits in (7, 8, 15, 16, 30, 31, 32, 62, 63, 64) for step in (-1, 0) for sign in (1, -1)
]
LITERALS = {
    "f": ["0.0", "1.5", "(-2.25)", "1e10", "0.1", "3.0", "1e-300", "(-0.0)", "1e200"],
    "b": ["True", "False"],
    "s": ["''", "'a'", "'b'", "'abc'", "'héllo wörld'", "' x '", "'日本語'", "'banana'"],
    "l": ["[3, 1, 2]", "[0, -1, 7, 1 << 40]", "[5, 5, 5, 9, 2]"],
    "t": ["(1, 2, 3)", "(0, -4, 8, 9)"],
    "d": ["{}", "{'a': 1, 'b': 2, '': 3}"],
    "y": ["bytearray(b'abc')", "bytearray(b'\\0\\xff\\x80\\1')"],
    "o": ["Point(1, 2)", "Slotted(3, 4)"],
}
KINDS = "iiiiiifbsslltdyoo"


@dataclass
class Scope:
    """What the code at some place can use."""

    kind: str
    readable: list[str] = field(default_factory=list)
    writable: list[str] = field(default_factory=list)
    # Templates of calls: those that give an int, and those that give a generator of ints.
    functions: list[str] = field(default_factory=list)
    generators: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=lambda: ["Point", "Slotted"])
    is_generator: bool = False
    may_bind: bool = True

    def inner(self, kind: str) -> "Scope":
        return Scope(kind, [*self.readable], [], [*self.functions], [*self.generators], [*self.classes])


class Expressions:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.scope = Scope("module")
        self.serial = 0

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def fresh(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"

    def literal(self, kind: str) -> str:
        if kind != "i":
            return self.random.choice(LITERALS[kind])
        return f"({self.random.choice(EDGES) if self.chance(0.25) else self.random.randint(-3, 12)})"

    def variable(self, kind: str, names: list[str]) -> str | None:
        fitting = [name for name in names if name[0] == kind]
        return self.random.choice(fitting) if fitting else None

    def expression(self, kind: str, depth: int) -> str:
        if kind == "a":
            return "None" if self.chance(0.1) else self.expression(self.random.choice(KINDS), depth)
        if depth <= 0 or self.chance(0.2):
            return (self.chance(0.75) and self.variable(kind, self.scope.readable)) or self.literal(kind)
        if self.chance(0.8):
            return self.fill(self.random.choice(TEMPLATES[kind]), depth - 1)
        forms = ["(<?> if <a> else <?>)", "(<?> if <b> else <?>)", "(<?> or <?>)", "(<?> and <?>)", "show(<?>)"]
        if self.scope.may_bind and (target := self.variable(kind, self.scope.writable)):
            forms += [f"({target} := <?>)"] * 2
        if self.scope.may_bind and self.scope.is_generator:
            forms.append("((yield <i>), <?>)[1]")
        return self.fill(self.random.choice(forms).replace("?", kind), depth - 1)

    def fill(self, template: str, depth: int) -> str:
        return re.sub(r"<(=?[a-zA-Z\[{])>", lambda found: self.part(found[1], depth), template)

    def part(self, code: str, depth: int) -> str:
        if code[0] == "=":
            return self.variable(code[1], self.scope.readable) or f"{code[1]}0"
        return self.expression(code, depth) if code.islower() else self.special(code, depth)

    def special(self, code: str, depth: int) -> str:
        """K is a constant that is not zero, N a small count, C a comparison, X an index and S a slice.

        O is a class, F a call, G a generator, and a bracket or a brace is a comprehension.
        """
        match code:
            case "K":
                return self.literal("i").replace("(0)", "1")
            case "N":
                return str(self.random.choice([0, 1, 2, 3, 4, 5, 8, 16, 31, 33]))
            case "C":
                return self.random.choice(["<", "<=", "==", "!=", ">", ">="])
            case "X":
                return self.fill(self.random.choice(["0", "-1", "1", "<i> % 2", "-(<i> & 1)"]), depth)
            case "S":
                return self.fill(self.random.choice([":", "1:", ":-1", "::-1", "::2", "<i>:", "<X>:<i>"]), depth)
            case "O":
                return self.random.choice(self.scope.classes)
            case "F":
                return self.fill(self.random.choice(self.scope.functions[-6:] or ["<i>"]), depth)
            case "G" if self.scope.generators and self.chance(0.7):
                return f"keep({self.fill(self.random.choice(self.scope.generators), depth)})"
            case "G":
                return f"({self.comprehension('<i>', depth)})"
            case "[":
                return f"[{self.comprehension('<i>', depth)}]"
            case _:
                return f"{{{self.comprehension('<s>: <i>', depth)}}}"

    def comprehension(self, element: str, depth: int) -> str:
        outer, self.scope = self.scope, self.scope.inner("comprehension")
        self.scope.may_bind = False
        clauses = ""
        for _ in range(self.random.choice([1, 1, 2])):
            source, name = self.fill(self.random.choice(["<l>[:3]", "range(3)", "<t>[:3]"]), depth), self.fresh("i")
            self.scope.readable += [name] * 8
            clauses += f" for {name} in {source}" + (self.fill(" if <b>", depth) if self.chance(0.3) else "")
        text = self.fill(element, depth) + clauses
        self.scope = outer
        return text
