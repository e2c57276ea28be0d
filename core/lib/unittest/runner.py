"""Running tests and summing them up."""

from __future__ import annotations

import sys
import time

from .loader import defaultTestLoader
from .result import TestResult, is_failure_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_NO_TESTS_STATUS = 5
_USAGE = "usage: {} [-v | -q] [-f] [NAME ...]\n"


class _Lines:
    """A stream with the `writeln` that subclasses of the result expect."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def writeln(self, text: str = "") -> None:
        self.stream.write(text + "\n")


class TextTestResult(TestResult):
    separator1 = "=" * 70
    separator2 = "-" * 70

    def __init__(self, stream: Any, descriptions: bool, verbosity: int) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.stream, self.descriptions = stream, descriptions
        self.showAll, self.dots = verbosity > 1, verbosity == 1
        self._line_is_open = False

    def _write(self, text: str) -> None:
        self.stream.write(text)
        self.stream.flush()

    def getDescription(self, test: Any) -> str:
        summary = self.descriptions and test.shortDescription()
        return f"{test}\n{summary}" if summary else str(test)

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        if self.showAll:
            self._write(self.getDescription(test) + " ... ")
            self._line_is_open = True

    def _show(self, test: Any, letter: str, status: str) -> None:
        if self.showAll:
            is_subtest = hasattr(test, "is_subtest")
            if is_subtest or not self._line_is_open:
                self._write("\n" * self._line_is_open + "  " * is_subtest + self.getDescription(test) + " ... ")
            self._write(status + "\n")
            self._line_is_open = False
        elif self.dots:
            self._write(letter)

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self._show(test, ".", "ok")

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        self._show(test, "E", "ERROR")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self._show(test, "F", "FAIL")

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err is not None:
            status = "FAIL" if is_failure_of(test, err) else "ERROR"
            self._show(subtest, status[0], status)

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self._show(test, "s", f"skipped {reason!r}")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self._show(test, "x", "expected failure")

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self._show(test, "u", "unexpected success")

    def printErrors(self) -> None:
        self._write("\n" * (self.dots or self.showAll))
        self.printErrorList("ERROR", self.errors)
        self.printErrorList("FAIL", self.failures)
        if self.unexpectedSuccesses:
            self._write(self.separator1 + "\n")
        for test in self.unexpectedSuccesses:
            self._write(f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n")

    def printErrorList(self, flavour: str, errors: list[tuple[Any, str]]) -> None:
        for test, text in errors:
            self._write(f"{self.separator1}\n{flavour}: {self.getDescription(test)}\n{self.separator2}\n{text}\n")


class TextTestRunner:
    resultclass: Any = TextTestResult

    def __init__(
        self,
        stream: Any = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
        *,
        resultclass: Any = None,
    ) -> None:
        self.stream = _Lines(sys.stderr if stream is None else stream)
        self.descriptions, self.verbosity, self.failfast = descriptions, verbosity, failfast
        if resultclass is not None:
            self.resultclass = resultclass

    def _makeResult(self) -> Any:
        return self.resultclass(self.stream, self.descriptions, self.verbosity)

    def run(self, test: Any) -> Any:
        result = self._makeResult()
        result.failfast = self.failfast
        start = time.perf_counter()
        result.startTestRun()
        try:
            test(result)
        finally:
            result.stopTestRun()
        elapsed = time.perf_counter() - start
        result.printErrors()
        if hasattr(result, "separator2"):
            self.stream.writeln(result.separator2)
        self.stream.writeln(f"Ran {result.testsRun} test{'s' * (result.testsRun != 1)} in {elapsed:.3f}s\n")
        tallies = {
            "failures": result.failures,
            "errors": result.errors,
            "skipped": result.skipped,
            "expected failures": result.expectedFailures,
            "unexpected successes": result.unexpectedSuccesses,
        }
        counts = ", ".join([f"{name}={len(tests)}" for name, tests in tallies.items() if tests])
        verdict = "FAILED" if not result.wasSuccessful() else "NO TESTS RAN" if _ran_nothing(result) else "OK"
        self.stream.writeln(f"{verdict} ({counts})" if counts else verdict)
        self.stream.flush()
        return result


def _ran_nothing(result: Any) -> bool:
    return not result.testsRun and not result.skipped


class TestProgram:
    """Runs the tests that the command line names, or else all of those in `module`."""

    def __init__(
        self,
        module: Any = "__main__",
        defaultTest: str | list[str] | None = None,
        argv: list[str] | None = None,
        testRunner: Any = None,
        testLoader: Any = defaultTestLoader,
        exit: bool = True,
        verbosity: int = 1,
        failfast: bool | None = None,
    ) -> None:
        if isinstance(module, str):
            __import__(module)
            module = sys.modules[module]
        self.module, self.verbosity, self.failfast = module, verbosity, bool(failfast)
        names = self._parse(sys.argv if argv is None else argv)
        names = names or ([defaultTest] if isinstance(defaultTest, str) else defaultTest or [])
        if names or module is None:
            self.test = testLoader.loadTestsFromNames(names or _test_files(), module)
        else:
            self.test = testLoader.loadTestsFromModule(module)
        runner = testRunner or TextTestRunner
        if isinstance(runner, type):
            runner = runner(verbosity=self.verbosity, failfast=self.failfast)
        self.result = runner.run(self.test)
        if exit:
            is_good = self.result.wasSuccessful()
            sys.exit(1 if not is_good else _NO_TESTS_STATUS if _ran_nothing(self.result) else 0)

    def _parse(self, argv: list[str]) -> list[str]:
        names = []
        for word in argv[1:]:
            if word in ("-v", "--verbose", "-q", "--quiet"):
                self.verbosity = 2 if "v" in word else 0
            elif word in ("-f", "--failfast"):
                self.failfast = True
            elif word.startswith("-"):
                sys.stderr.write(f"{_USAGE.format(argv[0])}{argv[0]}: error: unrecognized arguments: {word}\n")
                sys.exit(2)
            else:
                names.append(word.removeprefix("./").removesuffix(".py").replace("/", "."))
        return names


def _test_files() -> list[str]:
    import os

    return sorted([name[:-3] for name in os.listdir() if name.startswith("test") and name.endswith(".py")])


main = TestProgram
