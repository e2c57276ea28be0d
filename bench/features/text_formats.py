"""Formatting and codecs."""

import sys

# How many lines a large input has.
LINES = 20 if sys.platform == "rp2" else 2000

NAME = "sensor"
COUNT = 48213
LEVEL = 21.456
RECORD = {"name": NAME, "count": COUNT}
LINE = "  The quick brown fox, 42 times, jumps over the dog "
WIDE = "  Příliš žluťoučký kůň, 42 krát, úpěl ďábelské ódy "
LARGE = LINE * LINES
WIDE_LARGE = WIDE * LINES
LATIN = "Voilà une crème brûlée très célèbre à Noël " * LINES
LINE_BYTES = LINE.encode()
WIDE_BYTES = WIDE.encode()
LARGE_BYTES = LARGE.encode()
WIDE_LARGE_BYTES = WIDE_LARGE.encode()
LATIN_BYTES = LATIN.encode("latin-1")
UTF_16 = WIDE_LARGE.encode("utf-16")
TEMPLATE = LARGE + "{}"
PERCENT_TEMPLATE = LARGE + "%s"


def f_string() -> object:
    return f"{NAME}: {NAME}"


def f_string_int() -> object:
    return f"{NAME}={COUNT}"


def f_string_padded_int() -> object:
    return f"{COUNT:08d}"


def f_string_hexadecimal() -> object:
    return f"{COUNT:#06x}"


def f_string_grouped() -> object:
    return f"{COUNT:,}"


def f_string_float() -> object:
    return f"{LEVEL}"


def f_string_fixed() -> object:
    return f"{LEVEL:8.2f}"


def f_string_aligned() -> object:
    return f"{NAME:>12}"


def f_string_repr() -> object:
    return f"{NAME!r}"


def f_string_nested() -> object:
    return f"{NAME:>{COUNT % 20}}"


def format_function() -> object:
    return format(NAME, "^20")


def format_automatic() -> object:
    return "{} has {} items".format(NAME, COUNT)


def format_numbered() -> object:
    return "{1:6d} {0:<10}".format(NAME, COUNT)


def format_keywords() -> object:
    return "{name} at {level:.1f}".format(name=NAME, level=LEVEL)


def format_lookup() -> object:
    return "{0[name]} {1.real}".format(RECORD, COUNT)


def format_map() -> object:
    return "{name} has {count}".format_map(RECORD)


def format_large() -> object:
    return TEMPLATE.format(NAME)


def percent_str() -> object:
    return "name: %s" % NAME


def percent_int() -> object:
    return "%d items" % COUNT


def percent_several() -> object:
    return "%-10s %5d %02x" % (NAME, COUNT, 7)


def percent_float() -> object:
    return "%.2f" % LEVEL


def percent_keys() -> object:
    return "%(name)s has %(count)d" % RECORD


def percent_bytes() -> object:
    return b"%s: %d" % (b"sensor", COUNT)


def percent_large() -> object:
    return PERCENT_TEMPLATE % NAME


def encode() -> object:
    return LINE.encode()


def encode_named() -> object:
    return LINE.encode("utf-8")


def encode_ascii() -> object:
    return LINE.encode("ascii")


def encode_wide() -> object:
    return WIDE.encode()


def encode_large() -> object:
    return LARGE.encode()


def encode_wide_large() -> object:
    return WIDE_LARGE.encode()


def encode_latin_large() -> object:
    return LATIN.encode("latin-1")


def encode_replace_large() -> object:
    return WIDE_LARGE.encode("ascii", "replace")


def encode_utf_16_large() -> object:
    return WIDE_LARGE.encode("utf-16")


def encode_escapes() -> object:
    return WIDE.encode("unicode_escape")


def decode() -> object:
    return LINE_BYTES.decode()


def decode_named() -> object:
    return LINE_BYTES.decode("utf-8")


def decode_latin() -> object:
    return LINE_BYTES.decode("latin-1")


def decode_by_str() -> object:
    return str(LINE_BYTES, "ascii")


def decode_wide() -> object:
    return WIDE_BYTES.decode()


def decode_large() -> object:
    return LARGE_BYTES.decode()


def decode_wide_large() -> object:
    return WIDE_LARGE_BYTES.decode()


def decode_latin_large() -> object:
    return LATIN_BYTES.decode("latin-1")


def decode_replace_large() -> object:
    return LATIN_BYTES.decode("utf-8", "replace")


def decode_utf_16_large() -> object:
    return UTF_16.decode("utf-16")


def decode_ignore_large() -> object:
    return WIDE_LARGE_BYTES.decode("ascii", "ignore")


def format_lone_field_large() -> object:
    return "{}".format(LARGE)


def f_string_lone_field_large() -> object:
    return f"{LARGE}"


def percent_lone_field_large() -> object:
    return "%s" % LARGE
