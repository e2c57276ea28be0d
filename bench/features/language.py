"""Calls, classes, exceptions, generators and the other statements, and then imports, `exec` and files.

A result that differs from run to run is hidden behind `is None`.
"""

# ruff: noqa: ANN001, ANN202, ANN204, B009, B010, B018, F841
# mypy: ignore-errors
import contextlib
import dataclasses
import enum
import os
import sys

N = 37
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
TRIPLE = (1, 2, 3)
PAIRS = [(i, i % 7) for i in TURNS]
OPTIONS = {"b": 2, "c": 3}
RECORD = {"kind": "move", "x": 1, "y": 2}
SOURCE = "def double(n):\n    return n * 2\nresult = [double(n) for n in range(5)]\n"
CODE = compile("N * 2 + 1", "<feature>", "eval")
FOLDER = sys.argv[0].rpartition("/")[0] if sys.platform != "rp2" else ""
FILE = FOLDER + "/feature"
LINE = "12:00:00,21.5,1013.2,ok\n"


def three(a: object, b: object = 0, c: object = 0) -> object:
    return a


def keyword_only(a: object, *, b: object = 0, c: object = 0) -> object:
    return a


def variadic(*args: object) -> object:
    return args


def keywords(**kwargs: object) -> object:
    return kwargs


def forward(*args: object, **kwargs: object) -> object:
    return three(*args, **kwargs)


def adder(n: int) -> object:
    return lambda x: x + n


def fail(depth: int) -> None:
    if depth:
        fail(depth - 1)
    raise ValueError("bad")


def count(n: int) -> object:
    for i in range(n):
        yield i + 1


def delegate(n: int, depth: int) -> object:
    yield from delegate(n, depth - 1) if depth else count(n)


def echo(value: object) -> object:
    while True:
        value = yield value


async def leaf(n: int) -> object:
    return n


async def branch(n: int) -> object:
    return await leaf(n) + await leaf(n)


@contextlib.contextmanager
def managed(value: object) -> object:
    yield value


class Base:
    __match_args__ = ("x", "y")
    limit = 10
    made = 0

    def __init__(self, x: object = 1, y: object = 2) -> None:
        self.x, self.y = x, y

    def method(self, a: object = 0) -> object:
        return a

    @classmethod
    def of_class(cls, a: object) -> object:
        return a

    @staticmethod
    def static(a: object) -> object:
        return a

    @property
    def size(self) -> object:
        return self.x

    @size.setter
    def size(self, value: object) -> object:
        self.x = value


class Derived(Base):
    def __init__(self, x: object = 1, y: object = 2) -> None:
        super().__init__(x, y)

    def method(self, a: object = 0) -> object:
        return super().method(a)


class Slotted:
    __slots__ = ("x", "y")

    def __init__(self, x: object, y: object) -> None:
        self.x, self.y = x, y


class Fresh:
    def __new__(cls, x: object) -> object:
        return super().__new__(cls)


class Number:
    def __init__(self, n: int) -> None:
        self.n = n

    def __add__(self, other: object) -> object:
        return self

    def __radd__(self, other: object) -> object:
        return self

    def __iadd__(self, other: object) -> object:
        return self

    def __neg__(self) -> object:
        return self

    def __eq__(self, other: object) -> object:
        return self.n == other.n

    def __lt__(self, other: object) -> object:
        return self.n < other.n

    def __hash__(self) -> object:
        return self.n

    def __bool__(self) -> object:
        return True

    def __len__(self) -> object:
        return self.n

    def __getitem__(self, index: object) -> object:
        return index

    def __setitem__(self, index: object, value: object) -> None:
        pass

    def __contains__(self, item: object) -> object:
        return True

    def __call__(self, a: object, b: object = 0) -> object:
        return a

    def __str__(self) -> object:
        return "number"

    def __int__(self) -> object:
        return self.n

    def __enter__(self) -> object:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> object:
        return True


class Countdown:
    def __init__(self, n: int) -> None:
        self.n = n

    def __iter__(self) -> object:
        return self

    def __next__(self) -> object:
        if not self.n:
            raise StopIteration
        self.n -= 1
        return self.n


class Proxy:
    def __getattr__(self, name: object) -> object:
        return name


class Guarded:
    def __setattr__(self, name: object, value: object) -> None:
        object.__setattr__(self, name, value)


class Field:
    def __get__(self, instance: object, owner: object) -> object:
        return 1

    def __set__(self, instance: object, value: object) -> None:
        pass


class Described:
    field = Field()


class Changing:
    def method(self) -> object:
        return 1


class Failure(Exception):
    def __init__(self, code: object) -> None:
        super().__init__("failure")
        self.code = code


@dataclasses.dataclass(order=True)
class Reading:
    time: int
    value: float = 0.5


@dataclasses.dataclass(frozen=True)
class Key:
    row: int
    column: int


class Colour(enum.Enum):
    RED = 1
    GREEN = 2


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Mode(enum.Flag):
    READ = 1
    WRITE = 2


BASE, DERIVED, SLOTTED, ONE, TWO = Base(), Derived(), Slotted(1, 2), Number(1), Number(2)
PROXY, GUARDED, DESCRIBED, CHANGING = Proxy(), Guarded(), Described(), Changing()
BOUND, CLOSURE, READING, KEY = BASE.method, adder(1), Reading(1), Key(1, 2)
VARIED = [type(f"Kind{i}", (Base,), {"method": lambda self: 1})() for i in range(20)] * 5
ECHO = echo(0)
next(ECHO)
for _name, _text in ((".txt", LINE * 100), ("_module.py", SOURCE)):
    with open(FILE + _name, "w") as _file:
        _file.write(_text)


def call_positional() -> object:
    return three(1, 2, 3)


def call_defaults() -> object:
    return three(1)


def call_keywords() -> object:
    return three(1, c=3, b=2)


def call_keyword_only() -> object:
    return keyword_only(1, c=3)


def call_into_args() -> object:
    return variadic(1, 2, 3)


def call_into_kwargs() -> object:
    return keywords(a=1, b=2)


def call_star() -> object:
    return three(*TRIPLE)


def call_star_after_positional() -> object:
    return variadic(0, *FEW)


def call_double_star() -> object:
    return three(1, **OPTIONS)


def call_forwarded() -> object:
    return forward(1, 2)


def call_forwarded_keywords() -> object:
    return forward(1, c=2)


def call_method() -> object:
    return BASE.method(1)


def call_method_keyword() -> object:
    return BASE.method(a=1)


def call_method_star() -> object:
    return BASE.method(*(N,))


def call_bound_method() -> object:
    return BOUND(1)


def call_through_class() -> object:
    return Base.method(BASE, 1)


def call_classmethod() -> object:
    return Base.of_class(1)


def call_classmethod_of_instance() -> object:
    return BASE.of_class(1)


def call_staticmethod() -> object:
    return Base.static(1)


def call_object() -> object:
    return ONE(1)


def call_object_keyword() -> object:
    return ONE(1, b=2)


def call_closure() -> object:
    return CLOSURE(1)


def call_super() -> object:
    return DERIVED.method(1)


def call_many_classes() -> None:
    for each in VARIED:
        each.method()


def make_bound_method() -> object:
    return BASE.method is None


def make_closure() -> object:
    return adder(1) is None


def make_function_with_defaults() -> None:
    def inner(a, b=N, *, c=N):
        pass


def closure_nonlocal() -> object:
    total = 0

    def add(n):
        nonlocal total
        total += n

    for i in TURNS:
        add(i)
    return total


def instance_plain() -> object:
    return Changing() is None


def instance_init() -> object:
    return Base(1, 2) is None


def instance_keywords() -> object:
    return Base(y=1, x=2) is None


def instance_super_init() -> object:
    return Derived(1, 2) is None


def instance_slots() -> object:
    return Slotted(1, 2) is None


def instance_new() -> object:
    return Fresh(1) is None


def instance_vars() -> object:
    return vars(Base())


def operator_add() -> object:
    return ONE + TWO is None


def operator_reflected() -> object:
    return 1 + TWO is None


def operator_in_place() -> None:
    n = ONE
    for _ in TURNS:
        n += 1


def operator_negate() -> object:
    return -ONE is None


def operator_equal() -> object:
    return ONE == TWO


def operator_not_equal() -> object:
    return ONE != TWO


def operator_default_equal() -> object:
    return BASE == DERIVED


def operator_less() -> object:
    return ONE < TWO


def operator_greater_reflected() -> object:
    return ONE > TWO


def operator_hash() -> object:
    return hash(ONE)


def operator_bool() -> object:
    return 1 if ONE else 0


def operator_default_bool() -> object:
    return 1 if BASE else 0


def operator_len() -> object:
    return len(ONE)


def operator_getitem() -> object:
    return ONE[1]


def operator_setitem() -> None:
    for i in TURNS:
        ONE[i] = i


def operator_contains() -> object:
    return 1 in ONE


def operator_str() -> object:
    return str(ONE)


def operator_format() -> object:
    return f"{ONE}"


def operator_int() -> object:
    return int(ONE)


def operator_iterate() -> None:
    for _ in Countdown(100):
        pass


def operator_equal_in_list() -> object:
    return Number(3) in [ONE, TWO, ONE, TWO]


def operator_default_equal_in_list() -> object:
    return BASE in VARIED


def attribute_property() -> object:
    return BASE.size


def attribute_property_set() -> None:
    for _ in TURNS:
        BASE.size = 1


def attribute_slot() -> object:
    return SLOTTED.x


def attribute_descriptor() -> object:
    return DESCRIBED.field


def attribute_of_class() -> object:
    return Base.limit


def attribute_of_class_by_instance() -> object:
    return DERIVED.limit


def attribute_of_class_set() -> None:
    for _ in TURNS:
        Base.made += 1


def attribute_of_module() -> object:
    return sys.maxsize is None


def attribute_many_classes() -> None:
    for each in VARIED:
        each.x


def attribute_dunder_getattr() -> object:
    return PROXY.missing


def attribute_dunder_setattr() -> None:
    for i in TURNS:
        GUARDED.x = i


def attribute_delete() -> None:
    each = Base()
    for i in TURNS:
        each.z = i
        del each.z


def attribute_delete_from_dict() -> None:
    each = Base()
    vars(each)
    for i in TURNS:
        each.z = i
        del each.z


def attribute_class_name() -> object:
    return BASE.__class__.__name__


def getattr_present() -> object:
    return getattr(BASE, "x")


def getattr_method() -> object:
    return getattr(BASE, "method")(1)


def getattr_built_name() -> object:
    return getattr(BASE, "method"[: N - 34] + "hod") is None


def getattr_default() -> object:
    return getattr(BASE, "missing", None)


def hasattr_present() -> object:
    return hasattr(BASE, "x")


def hasattr_missing() -> object:
    return hasattr(BASE, "missing")


def setattr_present() -> object:
    return setattr(BASE, "y", 2)


def class_create() -> None:
    class Made:
        limit = 1

        def __init__(self):
            pass

        def method(self):
            pass


def class_derive() -> object:
    class Made(Derived):
        def method(self):
            return super().method()


def class_replace_method() -> None:
    for _ in TURNS:
        Changing.method = lambda self: 1
        CHANGING.method()
        BASE.method(BASE.x)


def class_add_and_delete() -> None:
    Changing.extra = 1
    del Changing.extra


def isinstance_exact() -> object:
    return isinstance(BASE, Base)


def isinstance_derived() -> object:
    return isinstance(DERIVED, Base)


def isinstance_false() -> object:
    return isinstance(BASE, Number)


def isinstance_builtin() -> object:
    return isinstance(N, int)


def isinstance_tuple() -> object:
    return isinstance(N, (str, float, int))


def issubclass_derived() -> object:
    return issubclass(Derived, Base)


def type_of() -> object:
    return type(BASE) is Base


def callable_object() -> object:
    return callable(ONE)


def exception_none_raised() -> None:
    for i in TURNS:
        try:
            three(i)
        except ValueError:
            pass
        finally:
            i = 0


def exception_class() -> None:
    try:
        raise ValueError
    except ValueError:
        pass


def exception_message() -> object:
    try:
        raise ValueError("bad")
    except (KeyError, ValueError) as error:
        return str(error)


def exception_own_class() -> object:
    try:
        raise Failure(1)
    except Failure as error:
        return error.code


def exception_through_calls() -> None:
    try:
        fail(5)
    except ValueError:
        pass


def exception_raised_again() -> None:
    try:
        try:
            fail(0)
        except ValueError:
            raise
    except ValueError:
        pass


def exception_chained() -> None:
    try:
        try:
            fail(0)
        except ValueError as error:
            raise KeyError(1) from error
    except KeyError:
        pass


def exception_key() -> None:
    try:
        OPTIONS["z"]
    except KeyError:
        pass


def exception_index() -> None:
    try:
        FEW[N]
    except IndexError:
        pass


def exception_attribute() -> None:
    try:
        BASE.missing
    except AttributeError:
        pass


def exception_zero_division() -> None:
    try:
        N // 0
    except ZeroDivisionError:
        pass


def exception_bad_int() -> None:
    try:
        int("x")
    except ValueError:
        pass


def exception_type() -> None:
    try:
        N + "x"
    except TypeError:
        pass


def exception_os() -> object:
    try:
        raise OSError(5, "failed")
    except OSError as error:
        return error.errno


def exception_stop_iteration() -> None:
    try:
        next(count(0))
    except StopIteration:
        pass


def exception_group() -> None:
    try:
        raise ExceptionGroup("both", [ValueError(), KeyError()])
    except* ValueError:
        pass
    except* KeyError:
        pass


def with_class() -> None:
    with ONE:
        pass


def with_exception() -> None:
    with ONE:
        raise ValueError


def with_contextmanager() -> object:
    with managed(1) as value:
        return value


def with_suppress() -> None:
    with contextlib.suppress(KeyError):
        OPTIONS["z"]


def generator_for() -> None:
    for _ in count(100):
        pass


def generator_short() -> None:
    for _ in count(1):
        pass


def generator_abandoned() -> object:
    return next(count(5))


def generator_next() -> None:
    numbers = count(100)
    for _ in TURNS:
        next(numbers)


def generator_send() -> object:
    return ECHO.send(1)


def generator_close() -> None:
    numbers = count(5)
    next(numbers)
    numbers.close()


def generator_to_list() -> object:
    return list(count(100))


def generator_yield_from() -> object:
    return sum(delegate(100, 3))


def generator_expression_sum() -> object:
    return sum(i * 2 for i in TURNS)


def generator_expression_any() -> object:
    return any(i > 8 for i in FEW)


def generator_expression_join() -> object:
    return "".join("ab" for _ in TURNS)


def coroutine_await() -> object:
    try:
        branch(1).send(None)
    except StopIteration as stop:
        return stop.value


def comprehension_list() -> object:
    return [i * 2 for i in TURNS if i & 1]


def comprehension_short() -> object:
    return [i for i in FEW]


def comprehension_nested() -> object:
    return [[i * j for j in FEW] for i in FEW]


def comprehension_dict() -> object:
    return {a: b for a, b in PAIRS}


def comprehension_set() -> object:
    return {b for _, b in PAIRS}


def match_literal() -> object:
    match N:
        case 1 | 2:
            return 1
        case "a":
            return 2
        case 37:
            return 3


def match_sequence() -> object:
    match FEW:
        case [a, b]:
            return a
        case [5, b, *rest]:
            return rest


def match_mapping() -> object:
    match RECORD:
        case {"kind": "stop"}:
            return 0
        case {"kind": "move", "x": x}:
            return x


def match_class() -> object:
    match DERIVED:
        case Number():
            return 0
        case Base(1, y=y):
            return y


def match_builtin_class() -> object:
    match N:
        case str(text):
            return text
        case int(number):
            return number


def unpack_pairs() -> None:
    for a, b in PAIRS:
        a, b = b, a


def unpack_star() -> object:
    first, *middle, last = FEW
    return middle


def unpack_generator() -> object:
    a, b, c = count(3)
    return c


def unpack_into_list() -> object:
    return [*FEW, *TRIPLE]


def unpack_into_dict() -> object:
    return {**OPTIONS, **RECORD}


def import_loaded() -> object:
    import os

    return os is None


def import_from_loaded() -> object:
    from os import stat

    return stat is None


def import_dotted() -> object:
    import os.path

    return os is None


def import_source() -> object:
    sys.path.insert(0, FOLDER or "/")
    module = __import__("feature_module")
    del sys.path[0], sys.modules[module.__name__]
    return module.result


def exec_source() -> object:
    return exec(SOURCE, {})


def eval_source() -> object:
    return eval("N * 2 + 1")


def eval_code() -> object:
    return eval(CODE)


def dataclass_define() -> None:
    @dataclasses.dataclass
    class Made:
        x: int
        y: int = 0


def dataclass_create() -> object:
    return Reading(1, 2.5) is None


def dataclass_create_frozen() -> object:
    return Key(1, 2) is None


def dataclass_equal() -> object:
    return READING == Reading(1)


def dataclass_order() -> object:
    return READING < READING


def dataclass_hash() -> object:
    return hash(KEY) is None


def dataclass_repr() -> object:
    return repr(READING)


def dataclass_replace() -> object:
    return dataclasses.replace(READING, time=2).time


def dataclass_asdict() -> object:
    return dataclasses.asdict(READING)


def enum_define() -> None:
    class Made(enum.Enum):
        A = 1
        B = 2


def enum_member() -> object:
    return Colour.RED is Colour.GREEN


def enum_equal() -> object:
    return Colour.RED == Colour.GREEN


def enum_value() -> object:
    return Colour.RED.value


def enum_by_value() -> object:
    return Colour(2).name


def enum_by_name() -> object:
    return Colour["RED"] is None


def enum_iterate() -> object:
    return len(list(Colour))


def enum_as_key() -> object:
    return {Colour.RED: 1}[Colour.RED]


def enum_int() -> object:
    return Level.HIGH + 1 > Level.LOW


def enum_flag() -> object:
    return Mode.READ in Mode.READ | Mode.WRITE


def file_read() -> object:
    with open(FILE + ".txt") as file:
        return file.read()


def file_read_lines() -> object:
    with open(FILE + ".txt") as file:
        return [line for line in file]


def file_read_pieces() -> None:
    with open(FILE + ".txt", "rb") as file:
        while file.read(16):
            pass


def file_read_into() -> None:
    buffer = bytearray(16)
    with open(FILE + ".txt", "rb") as file:
        while file.readinto(buffer):
            pass


def file_write_lines() -> None:
    with open(FILE + ".out", "w") as file:
        for _ in TURNS:
            file.write(LINE)


def file_write_bytes() -> None:
    with open(FILE + ".out", "wb") as file:
        for _ in TURNS:
            file.write(b"0123456789abcdef")


def file_print() -> None:
    with open(FILE + ".out", "w") as file:
        for i in TURNS:
            print(i, "ok", file=file)


def file_stat() -> object:
    return os.stat(FILE + ".txt")[6]
