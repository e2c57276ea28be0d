"""A test, and how it is run."""

from __future__ import annotations

import sys

from .assertions import Assertions
from .result import TestResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    Cleanups = list[tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]]

__unittest = True


class SkipTest(Exception):
    pass


def skip(reason: Any) -> Any:
    """Marks a test or a class as skipped."""

    def mark(test: Any) -> Any:
        test.__unittest_skip__, test.__unittest_skip_why__ = True, reason if isinstance(reason, str) else ""
        return test

    return mark(reason) if callable(reason) else mark


def skipIf(condition: object, reason: str) -> Any:
    return skip(reason) if condition else lambda test: test


def skipUnless(condition: object, reason: str) -> Any:
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    test_item.__unittest_expecting_failure__ = True
    return test_item


def name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


class _Part:
    """A context manager around a step of a test. It reports what the step raises, and lets the test go on."""

    def __init__(self, case: TestCase, subject: Any) -> None:
        self.case, self.subject = case, subject

    def __enter__(self) -> None:
        self.passed_before, self.case._passed = self.case._passed, True
        self.outer, self.case._part = self.case._part, self.subject

    def __exit__(self, *details: Any) -> bool:
        case, error = self.case, details[1]
        result, is_subtest = case._result, self.subject is not case
        case._part = self.outer
        if result is None or isinstance(error, KeyboardInterrupt):
            return False
        if error is None:
            if is_subtest and case._passed:
                result.addSubTest(case, self.subject, None)
        elif isinstance(error, _Abandoned):
            pass
        elif isinstance(error, SkipTest):
            case._passed = False
            result.addSkip(self.subject, str(error))
        elif case._expects_failure:
            case._expected = details
        else:
            case._passed = False
            if is_subtest:
                result.addSubTest(case, self.subject, details)
            else:
                (result.addFailure if isinstance(error, case.failureException) else result.addError)(case, details)
        must_stop = case._expected or not case._passed and result.failfast
        case._passed &= self.passed_before
        if is_subtest and must_stop:
            raise _Abandoned
        return True


class _Abandoned(BaseException):
    """Ends a test after a subtest has decided its outcome."""


class _SubTest:
    is_subtest = True

    def __init__(self, case: TestCase, message: Any, params: dict[str, Any]) -> None:
        self.test_case, self.params, self.failureException = case, params, case.failureException
        self._labels = [] if message is None else [f"[{message}]"]
        if params:
            self._labels.append(f"({', '.join([f'{name}={value!r}' for name, value in params.items()])})")

    def _label(self) -> str:
        return " ".join(self._labels) or "(<subtest>)"

    def id(self) -> str:
        return f"{self.test_case.id()} {self._label()}"

    def shortDescription(self) -> str | None:
        return self.test_case.shortDescription()

    def __str__(self) -> str:
        return f"{self.test_case} {self._label()}"


class TestCase(Assertions):
    _class_cleanups: Cleanups = []
    _result: Any = None
    _part: Any = None
    _expected: Any = None
    _passed = True
    _expects_failure = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        cls._class_cleanups = []
        super().__init_subclass__(**kwargs)

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._cleanups: Cleanups = []

    def setUp(self) -> None:
        pass

    def tearDown(self) -> None:
        pass

    @classmethod
    def setUpClass(cls) -> None:
        pass

    @classmethod
    def tearDownClass(cls) -> None:
        pass

    def addCleanup(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self._cleanups.append((function, args, kwargs))

    @classmethod
    def addClassCleanup(cls, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups.append((function, args, kwargs))

    def enterContext(self, cm: Any) -> Any:
        value = type(cm).__enter__(cm)
        self.addCleanup(type(cm).__exit__, cm, None, None, None)
        return value

    def doCleanups(self) -> bool:
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            with _Part(self, self):
                function(*args, **kwargs)
        return self._passed

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    def subTest(self, msg: Any = None, **params: Any) -> _Part:
        for name, value in self._part.params.items() if isinstance(self._part, _SubTest) else ():
            params.setdefault(name, value)
        return _Part(self, _SubTest(self, msg, params))

    def countTestCases(self) -> int:
        return 1

    def defaultTestResult(self) -> TestResult:
        return TestResult()

    def id(self) -> str:
        return f"{name_of(type(self))}.{self._testMethodName}"

    def shortDescription(self) -> str | None:
        text = getattr(self, self._testMethodName).__doc__ if hasattr(self, self._testMethodName) else None
        return text.strip().split("\n")[0].strip() if text else None

    def __str__(self) -> str:
        return f"{self._testMethodName} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{name_of(type(self))} testMethod={self._testMethodName}>"

    def __eq__(self, other: Any) -> Any:
        return self._testMethodName == other._testMethodName if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), self._testMethodName))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.run(*args, **kwargs)

    def run(self, result: Any = None) -> Any:
        self._result = result = self.defaultTestResult() if result is None else result
        result.startTest(self)
        try:
            self._run_steps(getattr(self, self._testMethodName), result)
        finally:
            self._result = self._expected = None
            result.stopTest(self)
        return result

    def _run_steps(self, method: Callable[[], Any], result: Any) -> None:
        for marked in self, method:
            if getattr(marked, "__unittest_skip__", False):
                result.addSkip(self, getattr(marked, "__unittest_skip_why__", ""))
                return
        expects_failure = any(hasattr(marked, "__unittest_expecting_failure__") for marked in (self, method))
        self._passed = True
        with _Part(self, self):
            self.setUp()
        if self._passed:
            self._expects_failure = expects_failure
            with _Part(self, self):
                method()
            self._expects_failure = False
            with _Part(self, self):
                self.tearDown()
        self.doCleanups()
        if self._passed and self._expected:
            result.addExpectedFailure(self, self._expected)
        elif self._passed:
            (result.addUnexpectedSuccess if expects_failure else result.addSuccess)(self)

    def debug(self) -> None:
        """Runs the test and lets its exceptions out."""
        self.setUp()
        getattr(self, self._testMethodName)()
        self.tearDown()
        self.doCleanups()


class Fixture:
    """What a failure outside any test is reported as."""

    def __init__(self, description: str) -> None:
        self.description = description

    def id(self) -> str:
        return self.description

    def shortDescription(self) -> None:
        return None

    def __str__(self) -> str:
        return self.description

    def attempt(self, result: Any, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> bool:
        try:
            function(*args, **kwargs)
        except SkipTest as reason:
            result.addSkip(self, str(reason))
        except Exception:
            result.addError(self, sys.exc_info())
        else:
            return True
        return False
