"""SHA-512, with which `random` turns a text into a seed. It is slow, and works out its constants each time."""

_MASK = (1 << 64) - 1


def _root_fraction(number: int, degree: int) -> int:
    """The first 64 bits of the fraction of a root."""
    root = 0
    for bit in range(67, -1, -1):
        if (root | 1 << bit) ** degree <= number << 64 * degree:
            root |= 1 << bit
    return root & _MASK


def _mix(word: int, first: int, second: int, third: int, third_rotates: bool) -> int:
    doubled = word << 64 | word
    return (doubled >> first ^ doubled >> second ^ (doubled if third_rotates else word) >> third) & _MASK


def digest(message: bytes) -> bytes:
    primes = [n for n in range(2, 410) if all(n % factor for factor in range(2, min(n, 21)))]
    state = [_root_fraction(prime, 2) for prime in primes[:8]]
    constants = [_root_fraction(prime, 3) for prime in primes]
    message += b"\x80" + bytes((111 - len(message)) % 128) + (8 * len(message)).to_bytes(16)
    for start in range(0, len(message), 128):
        words = [int.from_bytes(message[at : at + 8]) for at in range(start, start + 128, 8)]
        while len(words) < 80:
            mixed = _mix(words[-15], 1, 8, 7, False) + _mix(words[-2], 19, 61, 6, False)
            words.append((mixed + words[-16] + words[-7]) & _MASK)
        a, b, c, d, e, f, g, h = state
        for constant, word in zip(constants, words, strict=True):
            carried = h + _mix(e, 14, 18, 41, True) + (e & f ^ ~e & g) + constant + word
            fresh = carried + _mix(a, 28, 34, 39, True) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = fresh & _MASK, a, b, c, (d + carried) & _MASK, e, f, g
        state = [(old + new) & _MASK for old, new in zip(state, (a, b, c, d, e, f, g, h), strict=True)]
    return b"".join([word.to_bytes(8) for word in state])
