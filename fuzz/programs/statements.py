"""Random programs that end, and print as they go."""

import re
from collections.abc import Callable

from expressions import KINDS, Expressions, templates

Lines = list[str]

# <!i> is a variable that may be assigned.
SIMPLE = templates("""
    <!i> = <i> | <!i> = <i> | <!f> = <f> | <!s> = <s> | <!l> = <l> | <!t> = <t> | <!d> = <d> | <!o> = <o> | <!b> = <b>
    <!y> = <y> | <!i> += <i> | <!i> -= <K> | <!i> += 1 | <!i> ^= <i> | <!i> *= <K> | <!i> //= <K> | <!i> %= <i>
    <!i> <<= <N> | <!i> >>= <N> | <!i> &= <i> | <!f> += <f> | <!f> *= <f> | <!s> += <s>[:3] | <!l> += <t>[:2]
    <!o> += <o> | <!i>, <!i> = <i>, <i> | <!i>, <!i> = <=i>, <=i> | <!i> = <!i> = <i> | <!i>, *<!l> = <l>
    (<!i>, <!s>), [*<!l>, <!i>] = (<i>, <s>), <t> | <!i>, <!i> = <t> | <!i>, <=l>[<=i> % 2] = <i>, <i>
    <=l>[<X>] = <i> | <=l>[<X>] += <i> | <=l>[<X>:2] = <t>[:3] | del <=l>[<X>] | <=l>.append(<i>) | <=l>.sort()
    <=l>.insert(<X>, <i>) | <=d>[<s>] = <i> | <=d>['a'] -= <i> | <=d>.pop(<s>, 0) | <=d>.update(b=<i>)
    <=y>[<X>] = <i> & 255 | <=y>[<X>] ^= <i> | <=o>.x = <i> | <o>.y += <i> | <=o>.z = <i> | <=o>.total = <i>
    <=o>[<i>] += <i> | <O>.z = <i> | <O>.scaled = lambda self, by=3: by - self.x | del <=o>.z | <F> | <F> | pass
    show(<a>) | show(<a>, <a>) | show(<=i>, <=i>, <=f>) | show(<=l>, <=s>, <=o>) | show(<F>) | show(drive(<G>, <N>))
    assert <a>, <i>
""")
PATTERNS = templates("""
    0|1|2 | None | 'a' | [] | [<!i>] | [int(), int(<!i>), *_] | (*_, 3) | {'a': <!i>} | {'b': 2, **<!d>} | str(<!s>)
    Point(x=1) | Point(<!i>, y=2|3) | float() as <!f> | bool() | int(<!i>) if <b> | list() if <b>
""")
CAUGHT = ["Exception", "Exception", "(LookupError, Failure)", "ArithmeticError", "Failure", "NameError"]
# Parameters, the variables among them, and calls that suit them.
SIGNATURES = [
    ("", "", [""]),
    ("iA", "iA", ["<i>", "iA=<i>"]),
    ("iA, iB", "iA iB", ["<i>, <i>", "<i>, iB=<i>", "*(<i>, <i>)"]),
    ("iA, /, sA=<s>, *, fA=<f>", "iA sA fA", ["<i>", "<i>, <s>", "<i>, fA=<f>, sA=<s>"]),
    ("lA, oA, iA=<i>", "lA oA iA", ["<l>, <o>", "<l>, <o>, <i>", "<l>, **{'oA': <o>}"]),
    ("*tA, **dA", "tA dA", ["<i>, *<l>", "<i>, k=<i>", "*<t>, **<d>"]),
]


def indent(lines: Lines) -> Lines:
    return ["    " + line for line in lines]


class Program(Expressions):
    in_loop = False
    globals: list[str]

    def line(self, template: str) -> str:
        template = re.sub(r"<!(.)>", lambda found: self.target(found[1]), template)
        return self.fill(template, self.random.choice([0, 1, 1, 2, 2, 3]))

    def target(self, kind: str) -> str:
        return self.variable(kind, self.scope.writable) or self.fresh("unused")

    def block(self, depth: int, length: int = 0) -> Lines:
        count = length or self.random.randint(1, 3)
        return indent([line for _ in range(count) for line in self.statement(depth - 1)])

    def statement(self, depth: int) -> Lines:
        if depth <= 0 or self.chance(0.55):
            lines = [self.line(self.random.choice(SIMPLE))] if self.chance(0.9) else self.jump()
        else:
            makers: list[Callable[[int], Lines]] = [self.branch, self.loop, self.attempt] * 2
            lines = self.random.choice([*makers, self.managed, self.matching, self.function, self.group])(depth)
        return self.guard(lines) if self.chance(0.35) else lines

    def guard(self, lines: Lines) -> Lines:
        return ["try:", *indent(lines), "except Exception as error:", "    failed(error)"]

    def jump(self) -> Lines:
        choices = ["raise Failure(<i>)", "raise KeyError(<s>) from Failure()", "raise"]
        if self.scope.kind == "function":
            choices += ["return <i>", "return <i>", "del <!i>"]
        if self.scope.is_generator:
            choices += ["yield <i>", "<!i> = (yield <i>) or 0", "show((yield from <G>))", "yield from <t>[:2]"] * 3
        if self.in_loop:
            choices += ["break", "continue"] * 3
        return [self.line("if <a>:"), "    " + self.line(self.random.choice(choices))]

    def otherwise(self, depth: int) -> Lines:
        return ["else:", *self.block(depth)] if self.chance(0.35) else []

    def branch(self, depth: int) -> Lines:
        tests = ["<b>", "<b>", "<a>", "<b> and <a> or not <b>", "not (<b> or <b>)"]
        lines = []
        for word in ["if"] + ["elif"] * self.random.choice([0, 0, 1, 3]):
            lines += [self.line(f"{word} {self.random.choice(tests)}:"), *self.block(depth)]
        return lines + self.otherwise(depth)

    def loop(self, depth: int) -> Lines:
        counter = self.fresh("n")
        heads = templates(f"""
            for <!i> in range(<N> % 5): | for <!i> in range(<K>, <K>, <K>)[:3]: | for <!i> in range(3, <i> % 3, -1):
            for <!i> in <l>[:4]: | for <!s> in <s>[:3]: | for <!i>, <!i> in enumerate(<t>[:3]): | for <!i> in <G>:
            for <!s>, <!i> in list(<d>.items())[:3]: | for <!i>, <!i> in zip(<l>, range(3)): | for <!i> in <o>:
            for <!s>, <!i> in {{'p': <i>, 'q': <i>}}.items(): | for <=o>.x in <y>[:2]: | for <!i> in reversed(<t>[:3]):
            while {counter} < 3: | while {counter} != 4 and <a>: | while True:
        """)
        head = self.line(self.random.choice(heads))
        was_in_loop, self.in_loop = self.in_loop, True
        body = self.block(depth)
        self.in_loop = was_in_loop
        step = [f"{counter} += 1", f"if {counter} > 5: break"]
        return [f"{counter} = 0", head, *indent(step), *body, *self.otherwise(depth)]

    def attempt(self, depth: int) -> Lines:
        lines, handlers = ["try:", *self.block(depth)], self.random.choice([0, 1, 1, 2])
        for _ in range(handlers):
            caught = self.random.choice(CAUGHT)
            named = [f"except {caught} as error:", "    failed(error)"]
            lines += (named if self.chance(0.6) else [f"except {caught}:"]) + self.block(depth)
        if handlers:
            lines += self.otherwise(depth)
        return lines + (["finally:", *self.block(depth)] if not handlers or self.chance(0.3) else [])

    def group(self, _depth: int) -> Lines:
        raised = self.line("raise ExceptionGroup('g', [Failure(<i>), KeyError(<s>)][<X>:])")
        handler = [f"except* {self.random.choice(CAUGHT)} as error:", self.line("    show(error.exceptions, <a>)")]
        return self.guard(["try:", "    " + raised, *handler])

    def managed(self, depth: int) -> Lines:
        items = ["Manager(<i>, <b>)", "Manager(<i>, <b>) as <!i>", "Manager(<i>, True), Manager(<i>, False) as <=o>.y"]
        return [self.line(f"with {self.random.choice(items)}:"), *self.block(depth)]

    def matching(self, depth: int) -> Lines:
        cases = []
        for pattern in self.random.sample(PATTERNS, 3) + ["_"] * self.chance(0.5):
            cases += [self.line(f"case {pattern}:"), *self.block(depth)]
        return [self.line("match <a>:"), *indent(cases)]

    def declare(self, count: int) -> Lines:
        names = [self.fresh(self.random.choice(KINDS)) for _ in range(count)]
        lines = [f"{name} = {self.expression(name[0], 0)}" for name in names]
        self.scope.readable += names * 3
        self.scope.writable += names
        return lines

    def body(self, depth: int, parameters: list[str], is_generator: bool = False) -> Lines:
        outer, was_in_loop = self.scope, self.in_loop
        self.scope, self.in_loop = outer.inner("function"), False
        shared = [name for name in outer.writable if name[1:].isdigit() and self.chance(0.2)]
        module_names = [name for name in shared if name in self.globals]
        lines = [f"{'global' if name in module_names else 'nonlocal'} {name}" for name in shared]
        self.scope.readable += parameters * 6
        self.scope.writable += shared + parameters
        # A big function needs wide operands and long jumps.
        is_big = self.chance(0.06)
        lines += ["if is_spent(): return 0", *self.declare(self.random.choice([40, 70, 300]) if is_big else 5)]
        self.scope.is_generator = is_generator
        if is_generator:
            lines.append(self.line("yield <i>"))
        lines = indent(lines) + self.block(depth, 30 if is_big else self.random.randint(2, 6))
        lines += indent([self.line("show(<=i>, <=i>, <=l>)"), self.line("return <i>")])
        self.scope, self.in_loop = outer, was_in_loop
        return lines

    def function(self, depth: int) -> Lines:
        name, is_generator = self.fresh("call"), self.chance(0.3)
        parameters, variables, calls = self.random.choice(SIGNATURES)
        lines = ["@wrapped"] * self.chance(0.15) + [self.line(f"def {name}({parameters}):")]
        lines += self.body(depth, variables.split(), is_generator)
        made = [f"{name}({arguments})" for arguments in calls]
        (self.scope.generators if is_generator else self.scope.functions).extend(made)
        use = "show(drive(keep({}), <N>))" if is_generator else "show({})"
        return lines + self.guard([self.line(use.format(self.random.choice(made)))])

    def class_definition(self, depth: int) -> Lines:
        name, lines = self.fresh("Class"), [self.line("z = <K>") if self.chance(0.5) else "__slots__ = ()"]
        methods = ["scaled(oA, by=2)", "__getitem__(oA, iA)", "__call__(oA, *tA)", "__getattr__(oA, sA)", "total(oA)"]
        for method in self.random.sample(methods, 2):
            variables = [variable for variable in ("oA", "iA", "tA", "sA") if variable in method]
            lines += ["@property"] * method.startswith("total") + [f"def {method}:", *self.body(depth, variables)]
        if self.chance(0.5):
            lines += ["def __init__(self, x, y=7):", self.fill("    super().__init__(y, x + <K>)", 0)]
        lines = [f"class {name}({self.random.choice(self.scope.classes)}):", *indent(lines)]
        self.scope.classes.append(name)
        return lines

    def module(self) -> str:
        self.globals = [f"{kind}0" for kind in dict.fromkeys(KINDS)]
        lines = [f"{name} = {self.literal(name[0])}" for name in self.globals]
        self.scope.readable += self.globals
        self.scope.writable += self.globals
        lines += self.declare(4)
        self.globals = [*self.scope.writable]
        for _ in range(8):
            maker = self.random.choice([self.function] * 3 + [self.statement] * 2 + [self.class_definition])
            lines += self.guard(maker(self.random.randint(2, 3)))
        return "\n".join([*lines, *self.guard([f"show({', '.join(self.globals)})"]), ""])
