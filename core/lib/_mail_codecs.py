"""The parts of `binascii` that are written in Python: uuencoding and quoted-printable."""

from __future__ import annotations

from binascii import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINE = 76


def _contents(data: Any) -> bytes:
    return bytes(memoryview(data))


def _encoded(data: Any) -> bytes:
    if isinstance(data, str) and not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return data.encode() if isinstance(data, str) else _contents(data)


def b2a_uu(data: Any, /, *, backtick: bool = False) -> bytes:
    data = _contents(data)
    if len(data) > 45:
        raise Error("At most 45 bytes at once")
    digits = [len(data)]
    for at in range(0, len(data), 3):
        group = int.from_bytes(data[at : at + 3].ljust(3, b"\0"))
        digits += [group >> shift & 63 for shift in (18, 12, 6, 0)]
    return bytes([32 + (digit or 64 * bool(backtick)) for digit in digits]) + b"\n"


def a2b_uu(string: Any, /) -> bytes:
    line = _encoded(string) or b"\0"
    size = line[0] - 32 & 63
    count, bits = (size * 4 + 2) // 3, 0
    # Mail may have trimmed the spaces that stand for zeros.
    line = line[1:].replace(b"\r", b" ").replace(b"\n", b" ").ljust(count)
    for character in line[:count]:
        if not 32 <= character <= 96:
            raise Error("Illegal char")
        bits = bits << 6 | character - 32 & 63
    if line[count:].strip(b" `"):
        raise Error("Trailing garbage")
    return (bits >> 6 * count - 8 * size).to_bytes(size)


def a2b_qp(data: Any, header: bool = False) -> bytes:
    data, out, at = _encoded(data), bytearray(), 0
    while at < len(data):
        byte, following = data[at], data[at + 1 : at + 3]
        at += 1
        if byte != 61:
            out.append(32 if header and byte == 95 else byte)
        elif following[:1] in b"\r\n":
            at = data.find(b"\n", at) + 1 or len(data)
        elif len(following) == 2 and not following.strip(b"0123456789ABCDEFabcdef"):
            out.append(int(following, 16))
            at += 2
        else:
            out.append(61)
            at += following[0] == 61
    return bytes(out)


def b2a_qp(data: Any, quotetabs: bool = False, istext: bool = True, header: bool = False) -> bytes:
    data, out, column, at = _contents(data), bytearray(), 0, 0
    line_end = b"\r\n" if data[: data.find(b"\n") + 1].endswith(b"\r\n") else b"\n"
    while at < len(data):
        byte, following = data[at : at + 1], data[at + 1 : at + 2]
        at += 1
        if istext and (byte == b"\n" or byte + following == b"\r\n"):
            if out.endswith((b" ", b"\t")):
                out += b"=%02X" % out.pop()
            out += line_end
            column, at = 0, at + (byte == b"\r")
            continue
        if byte in b" \t":
            is_quoted = quotetabs or not following
        elif byte == b".":
            is_quoted = not column and following in b"\r\n\0"
        else:
            is_quoted = (
                byte == b"=" or header and byte == b"_" or not (b"!" <= byte <= b"~" or istext and byte == b"\r")
            )
        piece = b"=%02X" % byte[0] if is_quoted else b"_" if header and byte == b" " else byte
        if column + len(piece) >= _LINE and (is_quoted or following not in b"\n"):
            out += b"=" + line_end
            column = 0
        out += piece
        column += len(piece)
    return bytes(out)
