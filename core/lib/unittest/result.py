"""What came of running tests."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


def _without_framework(entry: Any, is_failure: bool) -> Any:
    """The part of a traceback that is in the tests. An error, unlike a failure, may lie in a call back to here."""
    while entry and "__unittest" in entry.tb_frame.f_globals:
        entry = entry.tb_next
    last = entry
    while is_failure and last and last.tb_next:
        if "__unittest" in last.tb_next.tb_frame.f_globals:
            last.tb_next = None
        last = last.tb_next
    return entry


def is_failure_of(test: Any, err: Any) -> bool:
    return issubclass(err[0], getattr(test, "failureException", ()))


def _describe(test: Any, err: Any) -> str:
    import traceback  # Only now, so that tests that pass have its RAM.

    seen: list[BaseException] = []
    error = err[1]
    while (error := error.__cause__ or error.__context__) is not None and error not in seen:
        seen.append(error)
        error.__traceback__ = _without_framework(error.__traceback__, is_failure_of(test, [type(error)]))
    return "".join(traceback.format_exception(err[0], err[1], _without_framework(err[2], is_failure_of(test, err))))


class TestResult:
    def __init__(self, stream: Any = None, descriptions: Any = None, verbosity: Any = None) -> None:
        self.failures: list[tuple[Any, str]] = []
        self.errors: list[tuple[Any, str]] = []
        self.skipped: list[tuple[Any, str]] = []
        self.expectedFailures: list[tuple[Any, str]] = []
        self.unexpectedSuccesses: list[Any] = []
        self.testsRun = 0
        self.failfast = self.shouldStop = False

    def startTestRun(self) -> None:
        pass

    def stopTestRun(self) -> None:
        pass

    def startTest(self, test: Any) -> None:
        self.testsRun += 1

    def stopTest(self, test: Any) -> None:
        pass

    def printErrors(self) -> None:
        pass

    def stop(self) -> None:
        self.shouldStop = True

    def _note(self, problems: list[Any], problem: Any) -> None:
        problems.append(problem)
        if self.failfast:
            self.stop()

    def addSuccess(self, test: Any) -> None:
        pass

    def addError(self, test: Any, err: Any) -> None:
        self._note(self.errors, (test, _describe(test, err)))

    def addFailure(self, test: Any, err: Any) -> None:
        self._note(self.failures, (test, _describe(test, err)))

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self._note(self.failures if is_failure_of(test, err) else self.errors, (subtest, _describe(test, err)))

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.expectedFailures.append((test, _describe(test, err)))

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._note(self.unexpectedSuccesses, test)

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def __repr__(self) -> str:
        counts = f"run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}"
        return f"<{type(self).__module__}.{type(self).__qualname__} {counts}>"
