"""A test framework small enough to run on a board."""

from .case import SkipTest, TestCase, expectedFailure, skip, skipIf, skipUnless
from .loader import TestLoader, TestSuite, defaultTestLoader
from .result import TestResult
from .runner import TestProgram, TextTestResult, TextTestRunner, main

__all__ = [
    "SkipTest",
    "TestCase",
    "TestLoader",
    "TestProgram",
    "TestResult",
    "TestSuite",
    "TextTestResult",
    "TextTestRunner",
    "defaultTestLoader",
    "expectedFailure",
    "main",
    "skip",
    "skipIf",
    "skipUnless",
]
