"""The `assert` methods of a test case."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# A module with this name is left out of tracebacks.
__unittest = True


def show(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return object.__repr__(value)


def _search(pattern: Any, text: Any) -> Any:
    import re

    return re.search(pattern, text)


def _source(pattern: Any) -> Any:
    return getattr(pattern, "pattern", pattern)


class _Raises:
    def __init__(self, case: Assertions, expected: Any, pattern: Any) -> None:
        self.case, self.expected, self.pattern = case, expected, pattern
        self.culprit, self.msg = "", None

    def around(self, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        classes = self.expected if isinstance(self.expected, tuple) else (self.expected,)
        if not all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in classes):
            raise TypeError(f"{method}() arg 1 must be an exception type or tuple of exception types")
        if args:
            self.culprit = f" by {getattr(args[0], '__name__', args[0])}"
            with self:
                args[0](*args[1:], **kwargs)
            return None
        self.msg = kwargs.pop("msg", None)
        if kwargs:
            raise TypeError(f"{next(iter(kwargs))!r} is an invalid keyword argument for this function")
        return self

    def __enter__(self) -> _Raises:
        return self

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
        if error is None:
            self.case._fail(self.msg, f"{getattr(self.expected, '__name__', self.expected)} not raised{self.culprit}")
        if not isinstance(error, self.expected):
            return False
        self.exception = error.with_traceback(None)
        if self.pattern is not None and not _search(self.pattern, str(error)):
            self.case._fail(self.msg, f'"{_source(self.pattern)}" does not match "{error}"')
        return True


def _relation(holds: Callable[[Any, Any], Any], complaint: str) -> Callable[..., None]:
    def check(self: Assertions, first: Any, second: Any, msg: Any = None) -> None:
        if not holds(first, second):
            self._fail(msg, complaint.format(show(first), show(second)))

    return check


def _equality(kind: type) -> Callable[..., None]:
    def check(self: Assertions, first: Any, second: Any, msg: Any = None) -> None:
        for which, value in ("First", first), ("Second", second):
            if not isinstance(value, kind):
                self._fail(msg, f"{which} argument is not a {kind.__name__}: {show(value)}")
        if first != second:
            self._differ(kind, first, second, msg)

    return check


class Assertions:
    failureException: type[BaseException] = AssertionError
    longMessage = True
    maxDiff: int | None = 640

    def fail(self, msg: Any = None) -> NoReturn:
        raise self.failureException(msg)

    def _fail(self, msg: Any, standard: str) -> NoReturn:
        self.fail((msg or standard) if not self.longMessage else standard if msg is None else f"{standard} : {msg}")

    def _differ(self, kind: Any, first: Any, second: Any, msg: Any) -> NoReturn:
        # It is loaded only when a test has failed.
        from .differences import explain

        summary, detail = explain(kind, first, second)
        if self.maxDiff is not None and len(detail) > self.maxDiff:
            detail = f"\nDiff is {len(detail)} characters long. Set self.maxDiff to None to see it."
        self._fail(msg, summary + detail)

    def assertEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        if not first == second:
            self._differ(type(first) if type(first) is type(second) else object, first, second, msg)

    def assertSequenceEqual(self, seq1: Any, seq2: Any, msg: Any = None) -> None:
        if list(seq1) != list(seq2):
            self._differ("sequence", seq1, seq2, msg)

    def assertSetEqual(self, set1: Any, set2: Any, msg: Any = None) -> None:
        if set1 != set2:
            self._differ(set, set1, set2, msg)

    def assertCountEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        first, second = list(first), list(second)
        if len(first) != len(second) or any(first.count(item) != second.count(item) for item in first):
            self._differ("counts", first, second, msg)

    assertListEqual = _equality(list)
    assertTupleEqual = _equality(tuple)
    assertDictEqual = _equality(dict)
    assertMultiLineEqual = _equality(str)
    assertNotEqual = _relation(lambda a, b: a != b, "{} == {}")
    assertIs = _relation(lambda a, b: a is b, "{} is not {}")
    assertIsNot = _relation(lambda a, b: a is not b, "unexpectedly identical: {}")
    assertIn = _relation(lambda a, b: a in b, "{} not found in {}")
    assertNotIn = _relation(lambda a, b: a not in b, "{} unexpectedly found in {}")
    assertLess = _relation(lambda a, b: a < b, "{} not less than {}")
    assertLessEqual = _relation(lambda a, b: a <= b, "{} not less than or equal to {}")
    assertGreater = _relation(lambda a, b: a > b, "{} not greater than {}")
    assertGreaterEqual = _relation(lambda a, b: a >= b, "{} not greater than or equal to {}")
    assertIsInstance = _relation(isinstance, "{} is not an instance of {}")
    assertNotIsInstance = _relation(lambda a, b: not isinstance(a, b), "{} is an instance of {}")

    def assertTrue(self, expr: Any, msg: Any = None) -> None:
        if not expr:
            self._fail(msg, show(expr) + " is not true")

    def assertFalse(self, expr: Any, msg: Any = None) -> None:
        if expr:
            self._fail(msg, show(expr) + " is not false")

    def assertIsNone(self, obj: Any, msg: Any = None) -> None:
        if obj is not None:
            self._fail(msg, show(obj) + " is not None")

    def assertIsNotNone(self, obj: Any, msg: Any = None) -> None:
        if obj is None:
            self._fail(msg, "unexpectedly None")

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        is_close, margin = _closeness(first, second, places, delta)
        if not is_close:
            self._fail(msg, f"{show(first)} != {show(second)} within {margin} ({show(abs(first - second))} difference)")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        is_close, margin = _closeness(first, second, places, delta)
        if is_close:
            difference = "" if delta is None else f" ({show(abs(first - second))} difference)"
            self._fail(msg, f"{show(first)} == {show(second)} within {margin}{difference}")

    def assertRegex(self, text: Any, expected_regex: Any, msg: Any = None) -> None:
        if not _search(expected_regex, text):
            self._fail(msg, f"Regex didn't match: {_source(expected_regex)!r} not found in {text!r}")

    def assertNotRegex(self, text: Any, unexpected_regex: Any, msg: Any = None) -> None:
        if found := _search(unexpected_regex, text):
            self._fail(msg, f"Regex matched: {found.group()!r} matches {_source(unexpected_regex)!r} in {text!r}")

    def assertRaises(self, expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
        return _Raises(self, expected_exception, None).around("assertRaises", args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _Raises(self, expected_exception, expected_regex).around("assertRaisesRegex", args, kwargs)


def _closeness(first: Any, second: Any, places: Any, delta: Any) -> tuple[bool, str]:
    if places is not None and delta is not None:
        raise TypeError("specify delta or places not both")
    if delta is not None:
        return first == second or abs(first - second) <= delta, f"{show(delta)} delta"
    places = 7 if places is None else places
    return first == second or round(abs(first - second), places) == 0, f"{places!r} places"
