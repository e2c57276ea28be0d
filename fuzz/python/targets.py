"""The fuzz targets that Anthill itself runs. Each may fail only with the errors that bad input deserves."""

import json
import re
import struct
from collections.abc import Callable
from typing import Any

VALUES: list[Any] = [0, -7, 2**31, -(10**30), 1.5, -0.0, 1e300, float("nan"), "", "aé日", b"\xff", True, 1 - 2j, [1]]


def fields(data: bytes, count: int) -> list[bytes]:
    return (data.split(b"\n", count - 1) + [b""] * count)[:count]


def text(data: bytes) -> str:
    return data.decode("utf-8", "ignore")


def attempt(errors: Any, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except errors:
        return None


def fuzz_json(data: bytes) -> None:
    for source in data, text(data):
        written = json.dumps(value := attempt(ValueError, json.loads, source))
        assert json.dumps(json.loads(written)) == written
        assert json.dumps(json.loads(json.dumps(value, indent=1, ensure_ascii=False))) == written


def fuzz_re(data: bytes) -> None:
    parts = fields(data, 3)
    variants: list[list[Any]] = [parts, [text(part) for part in parts]]
    for source, template, subject in variants:
        pattern = attempt((re.error, OverflowError, ValueError), re.compile, source)
        if pattern is None:
            continue
        matches = list(pattern.finditer(subject))
        for match in matches:
            assert match.group() == subject[match.start() : match.end()] and len(match.groups()) == pattern.groups
            assert pattern.match(subject, match.start()) is not None
        # A search skips ahead, and must miss nothing by it.
        for start in range(min(matches[0].start() if matches else len(subject) + 1, 20)):
            assert pattern.match(subject, start) is None
        assert len(pattern.findall(subject)) == len(matches)
        pattern.fullmatch(subject, 1, len(subject) - 1)
        pattern.split(subject)
        attempt((re.error, IndexError), pattern.sub, template, subject)


def fuzz_struct(data: bytes) -> None:
    layout, contents = fields(data, 2)
    size = attempt((struct.error, UnicodeError), struct.calcsize, layout)
    if size is None or size > 1000:
        return
    values = struct.unpack(layout, (contents + bytes(size))[:size])
    packed = struct.pack(layout, *values)
    assert len(packed) == size and repr(struct.unpack(layout, packed)) == repr(values)
    errors = struct.error, OverflowError, TypeError
    attempt(errors, struct.pack, layout, *[VALUES[byte % len(VALUES)] for byte in contents[: len(values)]])
    for offset in 1, -3:
        attempt(errors, struct.pack_into, layout, bytearray(contents), offset, *values)
        attempt(errors, struct.unpack_from, layout, contents, offset)


def fuzz_format(data: bytes) -> None:
    template, errors = text(data), (ValueError, TypeError, LookupError, AttributeError, OverflowError)
    for value in VALUES:
        attempt(errors, format, value, template)
        for operand in (value,), (3, value), {"a": value, b"a": value}:
            attempt(errors, template.__mod__, operand)
            attempt(errors, data.__mod__, operand)
        attempt(errors, template.format, value, 4, VALUES)
        attempt(errors, template.format_map, {"a": value, "b": 9})


def run(target: bytes, data: bytes) -> None:
    attempt((MemoryError, RecursionError), globals()["fuzz_" + target.decode()], data)
