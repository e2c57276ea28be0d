"""Stand-ins for unittest and test.support, so plain that a test's result does not depend on the library.

`run` appends the real SOURCES (module name -> statements) and a call of main() to this text.
"""

import sys

# The interpreter under test need not have `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
else:
    Any = object

SOURCES: dict[str, list[tuple[str, list[str]]]] = {}


class Skip(BaseException):
    pass


class State:
    in_test = False


class Unavailable:
    """Anything out of scope. As a decorator it drops the test; inside a test it skips it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if State.in_test:
            raise Skip()
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self()

    def __bool__(self) -> bool:
        return self() is None

    def __ge__(self, other: object) -> bool:
        return bool(self)


UNAVAILABLE = Unavailable()


class Module:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def __getattr__(self, name: str) -> Any:
        return self._names[name] if name in self._names else UNAVAILABLE()


class Package:
    def __getattr__(self, name: str) -> Any:
        return load("test." + name)


class Context:
    def __init__(self, value: Any = None, leave: Any = None) -> None:
        self.value, self.leave = value, leave

    def __enter__(self) -> Any:
        return self.value

    def __exit__(self, *error: Any) -> None:
        if self.leave:
            self.leave()


def require(condition: object, *shown: object) -> None:
    if not condition:
        raise AssertionError(" ".join([repr(item)[:100] for item in shown]))


def matches(pattern: Any, text: Any) -> Any:
    import re

    return (re.compile(pattern) if isinstance(pattern, (str, bytes)) else pattern).search(text)


class Raises:
    def __init__(self, expected: Any, pattern: Any) -> None:
        self.expected, self.pattern = expected, pattern

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: object) -> bool:
        require(kind is not None, "not raised:", self.expected)
        if kind is Skip or not issubclass(kind, self.expected):
            return False
        require(self.pattern is None or matches(self.pattern, str(error)), self.pattern, str(error))
        self.exception = error
        return True

    def around(self, args: Any, kwargs: Any) -> Any:
        if not args:
            return self
        with self:
            args[0](*args[1:], **kwargs)


class TestCase:
    failureException = AssertionError

    def __init__(self, name: str | None = None) -> None:
        self._cleanups: list[Any] = []

    def setUp(self) -> None:
        pass

    def tearDown(self) -> None:
        pass

    def addCleanup(self, function: Any, *args: Any, **kwargs: Any) -> None:
        self._cleanups.append((function, args, kwargs))

    def subTest(self, *args: Any, **kwargs: Any) -> Context:
        return Context()

    def skipTest(self, reason: str) -> None:
        raise Skip()

    def fail(self, msg: object = None) -> None:
        require(False, msg)

    def assertTrue(self, a: Any, msg: object = None) -> None:
        require(a, a, "is false")

    def assertFalse(self, a: Any, msg: object = None) -> None:
        require(not a, a, "is true")

    def assertEqual(self, a: Any, b: Any, msg: object = None) -> None:
        require(a == b, a, "!=", b)

    def assertNotEqual(self, a: Any, b: Any, msg: object = None) -> None:
        require(a != b, a, "==", b)

    def assertIs(self, a: Any, b: Any, msg: object = None) -> None:
        require(a is b, a, "is not", b)

    def assertIsNot(self, a: Any, b: Any, msg: object = None) -> None:
        require(a is not b, a, "is", b)

    def assertIsNone(self, a: Any, msg: object = None) -> None:
        require(a is None, a, "is not None")

    def assertIsNotNone(self, a: Any, msg: object = None) -> None:
        require(a is not None, "is None")

    def assertIn(self, a: Any, b: Any, msg: object = None) -> None:
        require(a in b, a, "not in", b)

    def assertNotIn(self, a: Any, b: Any, msg: object = None) -> None:
        require(a not in b, a, "in", b)

    def assertIsInstance(self, a: Any, b: Any, msg: object = None) -> None:
        require(isinstance(a, b), a, "is no", b)

    def assertNotIsInstance(self, a: Any, b: Any, msg: object = None) -> None:
        require(not isinstance(a, b), a, "is a", b)

    def assertLess(self, a: Any, b: Any, msg: object = None) -> None:
        require(a < b, a, ">=", b)

    def assertLessEqual(self, a: Any, b: Any, msg: object = None) -> None:
        require(a <= b, a, ">", b)

    def assertGreater(self, a: Any, b: Any, msg: object = None) -> None:
        require(a > b, a, "<=", b)

    def assertGreaterEqual(self, a: Any, b: Any, msg: object = None) -> None:
        require(a >= b, a, "<", b)

    def assertRegex(self, text: Any, pattern: Any, msg: object = None) -> None:
        require(matches(pattern, text), pattern, text)

    def assertSequenceEqual(self, a: Any, b: Any, msg: object = None) -> None:
        self.assertEqual(list(a), list(b))

    def assertRaises(self, kind: Any, *args: Any, **kwargs: Any) -> Any:
        return Raises(kind, None).around(args, kwargs)

    def assertRaisesRegex(self, kind: Any, pattern: Any, *args: Any, **kwargs: Any) -> Any:
        return Raises(kind, pattern).around(args, kwargs)

    def assertAlmostEqual(
        self, a: Any, b: Any, places: int = 7, msg: object = None, delta: float | None = None
    ) -> None:
        require(a == b or (abs(a - b) <= delta if delta else round(abs(a - b), places) == 0), a, "!~", b)

    def assertCountEqual(self, a: Any, b: Any, msg: object = None) -> None:
        a, b = list(a), list(b)
        require(len(a) == len(b) and all([a.count(x) == b.count(x) for x in a]), a, "!=", b)

    assertListEqual = assertTupleEqual = assertDictEqual = assertSetEqual = assertEqual
    assertWarns = assertWarnsRegex = enterContext = UNAVAILABLE


class Always:
    def __init__(self, answer: bool) -> None:
        self.answer = answer

    def __eq__(self, other: object) -> bool:
        return self.answer

    def __ne__(self, other: object) -> bool:
        return not self.answer

    def __hash__(self) -> int:
        return 1


def keep(test: Any) -> Any:
    return test


def gc_collect() -> None:
    import gc

    for _ in range(3):
        gc.collect()


def swap_attr(owner: Any, name: str, value: Any) -> Context:
    had, old = hasattr(owner, name), getattr(owner, name, None)
    setattr(owner, name, value)

    def restore() -> None:
        if had:
            setattr(owner, name, old)
        elif hasattr(owner, name):
            delattr(owner, name)

    return Context(old, restore)


def swap_item(owner: Any, key: Any, value: Any) -> Context:
    had, old = key in owner, owner.get(key)
    owner[key] = value
    return Context(old, lambda: owner.update({key: old}) if had else owner.pop(key, None))


def check_syntax_error(case: Any, source: str, errtext: str = "", **position: object) -> None:
    case.assertRaises(SyntaxError, compile, source, "<test string>", "exec")


MODULES: dict[str, Any] = {
    "unittest": Module(
        {
            "TestCase": TestCase,
            "SkipTest": Skip,
            "skipIf": lambda condition, reason="": UNAVAILABLE if condition else keep,
            "skipUnless": lambda condition, reason="": keep if condition else UNAVAILABLE,
        }
    ),
    "test.support.import_helper": Module(
        {
            "import_fresh_module": lambda name, fresh=(), **options: __import__(name) if fresh else UNAVAILABLE(),
        }
    ),
    "test": Package(),
    "test.support": Module(
        {
            "ALWAYS_EQ": Always(True),
            "NEVER_EQ": Always(False),
            "verbose": False,
            "gc_collect": gc_collect,
            "swap_attr": swap_attr,
            "swap_item": swap_item,
            "check_syntax_error": check_syntax_error,
            "check_impl_detail": lambda **guards: False,
            "requires_IEEE_754": keep,
            "refcount_test": UNAVAILABLE,
            "no_tracing": keep,
            "MISSING_C_DOCSTRINGS": True,
            "HAVE_DOCSTRINGS": False,
        }
    ),
}
MODULES["test.support"]._names["import_helper"] = MODULES["test.support.import_helper"]


def definable(member: str, names: dict[str, Any]) -> bool:
    """Whether a class member compiles and, if it is a test, its decorators run."""
    try:
        code = compile("class _:\n" + member, "<probe>", "exec")
        if "    def test" in member:
            exec(code, dict(names))
    except Exception:
        return False
    return True


def describe(error: Any) -> str:
    return type(error).__name__ + ": " + str(error)[:240].replace("\n", " ")


def load(name: str) -> Any:
    """Runs a test module statement by statement, so that one gap loses only the tests it touches."""
    if name not in MODULES:
        if name not in SOURCES:
            return UNAVAILABLE()
        names = {"__name__": name, "_load": load}
        MODULES[name] = Module(names)
        for head, members in SOURCES[name]:
            try:
                exec(head + "".join([m for m in members if definable(m, names)]), names)
            except Exception as error:
                print("\n@@ note", head.split("\n")[0][:60], "->", describe(error))
    return MODULES[name]


def run_case(names: dict[str, Any], class_name: str, method: str) -> None:
    try:
        __import__("random").seed(1)  # Some tests draw their input, and a score must repeat.
    except Exception:
        pass
    case = names[class_name](method)
    case.setUp()
    State.in_test = True
    try:
        getattr(case, method)()
    finally:
        State.in_test = False
        case.tearDown()
        for function, args, kwargs in reversed(case._cleanups):
            function(*args, **kwargs)


def report(kind: Any, text: Any) -> None:
    print("\n@@", kind, text)
    if hasattr(sys.stdout, "flush"):
        sys.stdout.flush()


def main(module: str, cases: list[str] | None) -> None:
    names = load(module)._names
    if cases is None:
        for name, value in list(names.items()):
            if isinstance(value, type) and issubclass(value, TestCase):
                for method in dir(value):
                    if method.startswith("test"):
                        print("\n@@ found", name + "." + method)
        return
    report("ready", module)
    for case in cases:
        try:
            run_case(names, *case.split("."))
            outcome = "ok"
        except BaseException as error:
            outcome = describe(error)
        report("result", outcome)
