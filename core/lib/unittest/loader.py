"""Finding tests, and running them in groups."""

from __future__ import annotations

import sys

from .case import Fixture, TestCase, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__unittest = True


class _Fixtures:
    """Sets up and tears down each module and class as the tests move into and out of it."""

    def __init__(self, result: Any) -> None:
        self.result = result
        self.kind: Any = None
        self.module = ""
        self.module_is_ready = self.class_is_ready = False

    def call(self, owner: Any, method: str, title: str) -> bool:
        function = getattr(owner, method, None)
        if function is None or getattr(owner, "__unittest_skip__", False):
            return True
        return Fixture(f"{method} ({title})").attempt(self.result, function)

    def move_to(self, kind: Any) -> bool:
        """Whether tests of this class can run. `None` is the end."""
        if kind is self.kind:
            return self.class_is_ready
        if self.class_is_ready:
            self.call(self.kind, "tearDownClass", name_of(self.kind))
        while cleanups := getattr(self.kind, "_class_cleanups", None):
            function, args, kwargs = cleanups.pop()
            Fixture(f"tearDownClass ({name_of(self.kind)})").attempt(self.result, function, *args, **kwargs)
        self.kind, module = kind, kind.__module__ if kind else ""
        if module != self.module:
            if self.module_is_ready:
                self.call(sys.modules.get(self.module), "tearDownModule", self.module)
            self.module = module
            self.module_is_ready = bool(kind) and self.call(sys.modules.get(module), "setUpModule", module)
        self.class_is_ready = self.module_is_ready and self.call(kind, "setUpClass", name_of(kind))
        return self.class_is_ready


class TestSuite:
    def __init__(self, tests: Iterable[Any] = ()) -> None:
        self._tests: list[Any] = []
        self.addTests(tests)

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Iterable[Any]) -> None:
        for test in tests:
            self.addTest(test)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tests)

    def __repr__(self) -> str:
        return f"<{name_of(type(self))} tests={self._tests}>"

    def countTestCases(self) -> int:
        return sum(test.countTestCases() for test in self)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.run(*args, **kwargs)

    def run(self, result: Any) -> Any:
        outer = getattr(result, "_fixtures", None)
        fixtures = result._fixtures = outer or _Fixtures(result)
        for test in self:
            if result.shouldStop:
                break
            if isinstance(test, TestSuite) or fixtures.move_to(type(test)):
                test(result)
        if outer is None:
            fixtures.move_to(None)
            result._fixtures = None
        return result


class TestLoader:
    testMethodPrefix = "test"
    suiteClass = TestSuite

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [name for name in dir(testCaseClass) if name.startswith(self.testMethodPrefix)]
        return [name for name in names if callable(getattr(testCaseClass, name))]

    def loadTestsFromTestCase(self, testCaseClass: type) -> TestSuite:
        names = self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest")
        return self.suiteClass(map(testCaseClass, names))

    def loadTestsFromModule(self, module: Any) -> Any:
        members = [getattr(module, name) for name in dir(module)]
        cases = [member for member in members if isinstance(member, type) and issubclass(member, TestCase)]
        tests = self.suiteClass([self.loadTestsFromTestCase(case) for case in cases if case is not TestCase])
        return module.load_tests(self, tests, None) if hasattr(module, "load_tests") else tests

    def loadTestsFromName(self, name: str, module: Any = None) -> Any:
        """`name` is dotted, and leads to a module, a class, a method, a suite or a function that makes one."""
        owner, found = None, module
        for part in name.split("."):
            owner = found
            if found is None or hasattr(found, "__path__") and not hasattr(found, part):
                path = part if found is None else f"{found.__name__}.{part}"
                __import__(path)
                found = sys.modules[path]
            else:
                found = getattr(found, part)
        if isinstance(found, type(sys)):
            return self.loadTestsFromModule(found)
        if isinstance(found, type):
            return self.loadTestsFromTestCase(found)
        if isinstance(owner, type) and issubclass(owner, TestCase):
            return self.suiteClass([owner(part)])
        return found if isinstance(found, TestSuite) else self.suiteClass([found()])

    def loadTestsFromNames(self, names: Iterable[str], module: Any = None) -> TestSuite:
        return self.suiteClass([self.loadTestsFromName(name, module) for name in names])


defaultTestLoader = TestLoader()
