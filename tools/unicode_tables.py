"""Writes core/unicode/src/tables.rs. Run it with CPython 3.13, whose Unicode version we follow.

The encodings are described in core/unicode/src/lib.rs.
"""

import itertools
import sys
import textwrap
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

OUTPUT = Path(__file__).resolve().parent.parent / "core/unicode/src/tables.rs"
CHARS = [chr(code) for code in range(0x110000)]
RUNS_PER_CHECKPOINT = 16
RARE_CLASS = 7
LONGEST_RANGE = 128


def is_case_ignorable(char: str) -> bool:
    """Python shows this property only by looking through such a character to see whether a sigma ends a word."""
    return f"A{char}Σ".lower().endswith("ς") and not f"{char}Σ".lower().endswith("ς")


PROPERTIES: dict[str, Callable[[str], bool]] = {
    "LOWER": str.islower,
    "UPPER": str.isupper,
    "TITLE": lambda char: unicodedata.category(char) == "Lt",
    "ALPHA": str.isalpha,
    "DECIMAL": str.isdecimal,
    "DIGIT": str.isdigit,
    "NUMERIC": str.isnumeric,
    "SPACE": str.isspace,
    "PRINTABLE": str.isprintable,
    "IDENTIFIER_START": str.isidentifier,
    "IDENTIFIER_CONTINUE": lambda char: f"a{char}".isidentifier(),
    "CASE_IGNORABLE": is_case_ignorable,
}


def properties(char: str) -> int:
    return sum(test(char) << bit for bit, test in enumerate(PROPERTIES.values()))


def find_runs(flags: list[int]) -> list[tuple[int, int]]:
    """Returns (flags, length) pairs, in which upper and lower case letters that take turns make one run."""
    runs: list[tuple[int, int]] = []
    pair = [properties("A"), properties("a")]
    at = 0
    while at < len(flags):
        end = at
        while flags[end : end + 2] == pair:
            end += 2
        if end > at:
            runs.append((pair[0] | pair[1], end - at))
        else:
            while end < len(flags) and flags[end] == flags[at]:
                end += 1
            runs.append((flags[at], end - at))
        at = end
    return runs


def varint(value: int) -> list[int]:
    return [value] if value < 0x80 else [value & 0x7F | 0x80, *varint(value >> 7)]


def wrapped(items: Iterable[object], indent: int) -> str:
    text = " ".join(f"{item},".replace(" ", "") for item in items)
    return textwrap.fill(text, 120, initial_indent=" " * indent, subsequent_indent=" " * indent)


def basic_properties(char: str) -> int:
    """What reading a number, splitting and `repr` need. Most runs of the rest are gaps between assigned characters."""
    kept = ["DECIMAL", "SPACE", "PRINTABLE"]
    plain_printable = "¿"
    flags = properties(plain_printable if unicodedata.category(char) == "Cn" else char)
    return flags & sum(1 << list(PROPERTIES).index(name) for name in kept)


def static(name: str, kind: str, fields: dict[str, Iterable[object]]) -> str:
    body = "".join(f"    {field}: &[\n{wrapped(items, 8)}\n    ],\n" for field, items in fields.items())
    return f"pub static {name}: {kind} = {kind} {{\n{body}}};\n"


def property_table(name: str, flags: list[int]) -> str:
    runs = find_runs(flags)
    classes = [value for value, _ in Counter(value for value, _ in runs).most_common()]
    stream: list[int] = []
    checkpoints: list[int] = []
    start = 0
    for number, (value, length) in enumerate(runs):
        if number % RUNS_PER_CHECKPOINT == 0:
            assert start < 1 << 20 and len(stream) < 1 << 12
            checkpoints.append(start << 12 | len(stream))
        index = classes.index(value)
        stream.append(min(index, RARE_CLASS) << 5 | (length if length < 32 else 0))
        stream += [index] if index >= RARE_CLASS else []
        stream += varint(length) if length >= 32 else []
        start += length
    return static(name, "Runs", {"classes": classes, "checkpoints": checkpoints, "stream": stream})


def mapping(name: str, convert: Callable[[str], str], otherwise: Callable[[str], str]) -> str:
    """Lists the characters for which `convert` differs from what is done when the table has no entry."""
    listed = {ord(char): convert(char) for char in CHARS if convert(char) != otherwise(char)}
    expansions = [[code, *map(ord, text.ljust(3, "\0"))] for code, text in listed.items() if len(text) > 1]
    singles = [(code, ord(text)) for code, text in listed.items() if len(text) == 1]
    assert all(code >> 16 == mapped >> 16 for code, mapped in singles)
    ranges: list[int] = []
    deltas: list[int] = []
    for delta, group in itertools.groupby(singles, lambda pair: (pair[1] - pair[0]) & 0xFFFF):
        codes = [code for code, _ in group]
        while codes:
            first = codes[0]
            step = 2 if codes[1:2] == [first + 2] else 1
            count = 1
            while codes[count : count + 1] == [first + count * step] and count * step < LONGEST_RANGE:
                count += 1
            ranges.append(first << 8 | (count - 1) * step << 1 | step - 1)
            deltas.append(delta)
            del codes[:count]
    return static(name, "Mapping", {"ranges": ranges, "deltas": deltas, "expansions": expansions})


def checksum(flags: list[int]) -> str:
    """What the crate's test must arrive at by asking about every character."""
    total = zlib.adler32(b"")
    for char, value in zip(CHARS, flags, strict=True):
        cases = char.lower() + char.upper() + char.title() + char.casefold()
        for word in (value, unicodedata.decimal(char, 10), *map(ord, cases)):
            total = zlib.adler32(word.to_bytes(4, "little"), total)
    return f"#[cfg(test)]\npub const CHECKSUM: u32 = {total};\n"


def main() -> None:
    if sys.version_info[:2] != (3, 13):
        sys.exit("This needs CPython 3.13.")
    flags = [properties(char) for char in CHARS]
    parts = [
        "//! Generated by tools/unicode_tables.py. Do not edit.\n//!\n"
        f"//! Derived from the Unicode Character Database {unicodedata.unidata_version}, © Unicode, Inc., "
        "under the Unicode License v3\n//! (<https://www.unicode.org/license.txt>).\n",
        "use crate::{Mapping, Runs};\n",
        "/// The bits of [`properties`](crate::properties).\npub mod property {\n"
        + "".join(f"    pub const {name}: u16 = 1 << {bit};\n" for bit, name in enumerate(PROPERTIES))
        + "}\n",
        f"pub static ASCII: [u16; 128] = [\n{wrapped(flags[:128], 4)}\n];\n",
        property_table("ALL", flags),
        property_table("BASIC", [basic_properties(char) for char in CHARS]),
        mapping("TO_LOWER", str.lower, str),
        mapping("TO_UPPER", str.upper, str),
        mapping("TO_TITLE", str.title, str.upper),
        mapping("TO_FOLDED", str.casefold, lambda char: "".join(part.lower() for part in char.upper())),
        checksum(flags),
    ]
    OUTPUT.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
