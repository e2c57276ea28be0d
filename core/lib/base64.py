"""Base 16, 32, 64 and 85."""

from __future__ import annotations

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BASE_32 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_BASE_32_HEX = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"
_BASE_85 = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
_Z_85 = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
_ASCII_85 = bytes(range(33, 118))
MAXLINESIZE = 76
MAXBINSIZE = 57


def _encoded(s: Any) -> bytes:
    if isinstance(s, str):
        if not s.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return s.encode()
    try:
        return s if type(s) is bytes else bytes(memoryview(s))
    except TypeError:
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {type(s).__name__!r}") from None


def _swap(text: bytes, old: bytes, new: bytes) -> bytes:
    assert len(old) == len(new), "wrong number of alternative characters"
    return text.translate(bytes.maketrans(old, new))


def b64encode(s: Any, altchars: Any = None) -> bytes:
    text = binascii.b2a_base64(s, newline=False)
    return text if altchars is None else _swap(text, b"+/", altchars)


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    text = _encoded(s) if altchars is None else _swap(_encoded(s), _encoded(altchars), b"+/")
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: Any) -> bytes:
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: Any) -> bytes:
    return b64decode(s, b"-_")


def b16encode(s: Any) -> bytes:
    return binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    text = _encoded(s).upper() if casefold else _encoded(s)
    if text.strip(_BASE_32_HEX[:16]):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def _groups(s: Any, digits: bytes, size: int, width: int, pad: bool = False) -> list[bytes]:
    """Writes each `size` bytes as `width` digits. A short last group gets only those that it needs."""
    data, groups, base = bytes(memoryview(s)), [], len(digits)
    powers = [base**place for place in reversed(range(width))]
    padded = data + bytes(-len(data) % size)
    for at in range(0, len(padded), size):
        number = int.from_bytes(padded[at : at + size])
        groups.append(bytes([digits[number // power % base] for power in powers]))
    if not pad and len(data) % size:
        groups[-1] = groups[-1][: -(len(data) % size * -width // size)]
    return groups


def _numbers(text: bytes, digits: bytes, width: int) -> list[int]:
    """The value of each `width` digits."""
    values, base, numbers = text.translate(bytes.maketrans(digits, bytes(range(len(digits))))), len(digits), []
    for at in range(0, len(values), width):
        number = 0
        for value in values[at : at + width]:
            number = number * base + value
        numbers.append(number)
    return numbers


def _encode_32(s: Any, digits: bytes) -> bytes:
    return b"".join([group.ljust(8, b"=") for group in _groups(s, digits, 5, 8)])


def _decode_32(padded: bytes, digits: bytes, casefold: bool) -> bytes:
    text = (padded.upper() if casefold else padded).rstrip(b"=")
    if text.strip(digits) and not len(padded) % 8:
        raise binascii.Error("Non-base32 digit found")
    if len(padded) % 8 or len(padded) - len(text) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    numbers = _numbers(text.ljust(len(padded), digits[:1]), digits, 8)
    return b"".join([number.to_bytes(5) for number in numbers])[: len(text) * 5 // 8]


def b32encode(s: Any) -> bytes:
    return _encode_32(s, _BASE_32)


def b32decode(s: Any, casefold: bool = False, map01: Any = None) -> bytes:
    text = _encoded(s) if map01 is None else _swap(_encoded(s), b"01", b"O" + _encoded(map01))
    return _decode_32(text, _BASE_32, casefold)


def b32hexencode(s: Any) -> bytes:
    return _encode_32(s, _BASE_32_HEX)


def b32hexdecode(s: Any, casefold: bool = False) -> bytes:
    return _decode_32(_encoded(s), _BASE_32_HEX, casefold)


def _decode_85(text: bytes, digits: bytes, name: str) -> bytes:
    sound, missing = len(text) - len(text.lstrip(digits)), -len(text) % 5
    # Of two faults, the one that comes first is reported.
    numbers = _numbers(text + digits[-1:] * missing if sound == len(text) else text[: sound - sound % 5], digits, 5)
    for index, number in enumerate(numbers):
        if number >> 32:
            place = "" if digits is _ASCII_85 else f" in hunk starting at byte {5 * index}"
            raise ValueError(f"{name} overflow{place}")
    if sound < len(text):
        raise ValueError(f"bad {name} character at position {sound}")
    return b"".join([number.to_bytes(4) for number in numbers])[: 4 * len(numbers) - missing]


def b85encode(b: Any, pad: bool = False) -> bytes:
    return b"".join(_groups(b, _BASE_85, 4, 5, pad))


def b85decode(b: Any) -> bytes:
    return _decode_85(_encoded(b), _BASE_85, "base85")


def z85encode(s: Any) -> bytes:
    return b"".join(_groups(s, _Z_85, 4, 5))


def z85decode(s: Any) -> bytes:
    return _decode_85(_encoded(s), _Z_85, "z85")


def a85encode(b: Any, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    short = {b"!!!!!": b"z", b"+<VdL": b"y" if foldspaces else b"+<VdL"}
    text = (b"<~" if adobe else b"") + b"".join([short.get(group, group) for group in _groups(b, _ASCII_85, 4, 5, pad)])
    if wrapcol:
        width = max(wrapcol, 2 if adobe else 1)
        lines = [text[at : at + width] for at in range(0, len(text), width)]
        text = b"\n".join(lines + [b""] if adobe and len(lines[-1]) + 2 > width else lines)
    return text + b"~>" if adobe else text


def a85decode(b: Any, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v") -> bytes:
    text, digits = _encoded(b), bytearray()
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 * text.startswith(b"<~") : -2]
    for character in text:
        if character in _ASCII_85:
            digits.append(character)
        elif character in (b"yz" if foldspaces else b"z"):
            if len(digits) % 5:
                raise ValueError(f"{character:c} inside Ascii85 5-tuple")
            digits += b"!!!!!" if character == ord("z") else b"+<VdL"
        elif character not in ignorechars:
            raise ValueError(f"Non-Ascii85 digit found: {character:c}")
    return _decode_85(bytes(digits), _ASCII_85, "Ascii85")


def _plain_bytes(s: Any) -> memoryview:
    try:
        view = memoryview(s)
    except TypeError as error:
        raise TypeError(f"expected bytes-like object, not {type(s).__name__}") from error
    if view.format not in ("c", "b", "B"):
        raise TypeError(f"expected single byte elements, not {view.format!r} from {type(s).__name__}")
    if view.ndim != 1:
        raise TypeError(f"expected 1-D data, not {view.ndim}-D data from {type(s).__name__}")
    return view


def encodebytes(s: Any) -> bytes:
    view = _plain_bytes(s)
    return b"".join([binascii.b2a_base64(view[at : at + MAXBINSIZE]) for at in range(0, len(view), MAXBINSIZE)])


def decodebytes(s: Any) -> bytes:
    return binascii.a2b_base64(_plain_bytes(s))


def encode(input: Any, output: Any) -> None:
    while line := input.read(MAXBINSIZE):
        while len(line) < MAXBINSIZE and (more := input.read(MAXBINSIZE - len(line))):
            line += more
        output.write(binascii.b2a_base64(line))


def decode(input: Any, output: Any) -> None:
    while line := input.readline():
        output.write(binascii.a2b_base64(line))
