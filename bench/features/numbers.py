"""Ints of every size, floats, complex numbers and `math`."""

# ruff: noqa: B007, B015, B018
import math
import sys

TURNS = range(1, 101)
N = 37
WIDE = 0xFEDCBA9876543210
BIG, OTHER_BIG = 3**200, 7**60
HUGE = 3 ** (2000 if sys.platform == "rp2" else 8000)
OTHER_HUGE = 7 ** (500 if sys.platform == "rp2" else 2000)
HUGE_TEXT, HUGE_HEX = str(HUGE), hex(HUGE)
FLOATS = [i / 7 for i in TURNS]


def int_power() -> object:
    return N**3


def int_divmod() -> object:
    return divmod(N, 7)


def int_negative_divisor() -> object:
    return N // -7


def int_true_divide() -> object:
    return N / 7


def int_abs() -> object:
    return abs(N - 50)


def int_round() -> object:
    return round(N * 37, -1)


def int_modular_power() -> object:
    return pow(N, 65537, 1000003)


def int_bit_length() -> object:
    return N.bit_length()


def int_to_bytes() -> object:
    return N.to_bytes(4, "little")


def int_from_bytes() -> object:
    return int.from_bytes(b"\x01\x02\x03", "big")


def int_from_str() -> object:
    return int("12345")


def int_from_hex() -> object:
    return int("ff0a", 16)


def int_from_float() -> None:
    x = 12.5
    for _ in TURNS:
        int(x)


def int_to_str() -> object:
    return str(N)


def int_to_hex() -> object:
    return hex(N)


def int_add_bool() -> object:
    return N + (N > 50)


def wide_add() -> object:
    return WIDE + N


def wide_multiply_mask() -> object:
    return WIDE * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF


def wide_multiply_modulo() -> object:
    return WIDE * N % 1000000007


def wide_shift_xor() -> object:
    return WIDE ^ WIDE << 13


def wide_compare() -> object:
    return N < WIDE


def wide_hash() -> object:
    return hash(WIDE) is None


def wide_to_str() -> object:
    return str(WIDE)


def big_add() -> object:
    return BIG + OTHER_BIG


def big_multiply() -> object:
    return BIG * OTHER_BIG


def big_multiply_small() -> object:
    return BIG * N


def big_divide() -> object:
    return BIG // OTHER_BIG


def big_divide_small() -> object:
    return BIG // N


def big_divmod() -> object:
    return divmod(BIG, OTHER_BIG)


def big_shift() -> object:
    return BIG << N


def big_and() -> object:
    return BIG & OTHER_BIG


def big_compare() -> object:
    return BIG < OTHER_BIG


def big_power() -> object:
    return 3**N


def big_modular_power() -> object:
    return pow(OTHER_BIG, BIG, BIG + 2)


def big_to_str() -> object:
    return str(BIG)


def big_to_bytes() -> object:
    return BIG.to_bytes(40, "big")


def big_to_float() -> object:
    return float(BIG)


def huge_add() -> object:
    return HUGE + HUGE


def huge_shift() -> object:
    return HUGE >> N


def huge_multiply_small() -> object:
    return HUGE * N


def huge_divide_small() -> object:
    return HUGE // N


def huge_multiply() -> object:
    return (HUGE * OTHER_HUGE).bit_length()


def huge_square() -> object:
    return (HUGE * HUGE).bit_length()


def huge_divide() -> object:
    return HUGE // OTHER_HUGE


def huge_to_str() -> object:
    return str(HUGE)


def huge_from_str() -> object:
    return int(HUGE_TEXT)


def huge_to_hex() -> object:
    return hex(HUGE)


def float_from_int() -> object:
    return float(N)


def float_from_str() -> object:
    return float("3.14159")


def float_from_long_str() -> object:
    return float("0.14285714285714285")


def float_repr() -> None:
    for x in FLOATS:
        repr(x)


def float_format() -> None:
    for x in FLOATS:
        f"{x:.2f}"


def float_round() -> None:
    for x in FLOATS:
        round(x)


def float_round_places() -> None:
    for x in FLOATS:
        round(x, 2)


def float_negate() -> None:
    for x in FLOATS:
        -x


def float_compare_int() -> None:
    for x in FLOATS:
        x < 5


def float_modulo() -> None:
    for x in FLOATS:
        x % 1.5


def float_floor_divide() -> None:
    for x in FLOATS:
        x // 1.5


def float_square() -> None:
    for x in FLOATS:
        x**2


def float_power() -> None:
    for x in FLOATS:
        x**1.3


def float_hash() -> None:
    for x in FLOATS:
        hash(x)


def float_truth() -> None:
    for x in FLOATS:
        not x


def complex_create() -> object:
    return complex(N, 2.0)


def complex_multiply_add() -> None:
    z = 0.5 + 0.25j
    for _ in TURNS:
        z * z + z


def complex_divide() -> None:
    z = 0.5 + 0.25j
    for i in TURNS:
        i / z


def complex_abs() -> None:
    z = 0.5 + 0.25j
    for _ in TURNS:
        abs(z)


def complex_parts() -> None:
    z = 0.5 + 0.25j
    for _ in TURNS:
        z.real + z.imag


def math_sqrt() -> None:
    for x in FLOATS:
        math.sqrt(x)


def math_sin() -> None:
    for x in FLOATS:
        math.sin(x)


def math_tan() -> None:
    for x in FLOATS:
        math.tan(x)


def math_atan() -> None:
    for x in FLOATS:
        math.atan(x)


def math_exp() -> None:
    for x in FLOATS:
        math.exp(x)


def math_log() -> None:
    for x in FLOATS:
        math.log(x)


def math_log2() -> None:
    for x in FLOATS:
        math.log2(x)


def math_floor() -> None:
    for x in FLOATS:
        math.floor(x)


def math_fabs() -> None:
    for x in FLOATS:
        math.fabs(x)


def math_radians() -> None:
    for x in FLOATS:
        math.radians(x)


def math_isnan() -> None:
    for x in FLOATS:
        math.isnan(x)


def math_tanh() -> None:
    for x in FLOATS:
        math.tanh(x)


def math_erf() -> None:
    for x in FLOATS:
        math.erf(x)


def math_gamma() -> None:
    for x in FLOATS:
        math.gamma(x)


def math_modf() -> None:
    for x in FLOATS:
        math.modf(x)


def math_asin() -> None:
    for x in FLOATS:
        math.asin(x / 15)


def math_atan2() -> None:
    for x in FLOATS:
        math.atan2(x, 2.0)


def math_hypot() -> None:
    for x in FLOATS:
        math.hypot(x, 2.0)


def math_isclose() -> None:
    for x in FLOATS:
        math.isclose(x, 2.0)


def math_fmod() -> None:
    for x in FLOATS:
        math.fmod(x, 2.0)


def math_dist() -> object:
    return math.dist((1.0, 2.0), (N, 4.5))


def math_fsum() -> object:
    return math.fsum(FLOATS)


def math_prod() -> object:
    return math.prod(FLOATS)


def math_sumprod() -> object:
    return math.sumprod(FLOATS, FLOATS) is None


def math_gcd() -> object:
    return math.gcd(N * 9973, 720720)


def math_gcd_big() -> object:
    return math.gcd(BIG + 2, OTHER_BIG)


def math_gcd_huge() -> object:
    return math.gcd(HUGE + 2, OTHER_HUGE)


def math_isqrt() -> object:
    return math.isqrt(N * 9973)


def math_isqrt_huge() -> object:
    return math.isqrt(HUGE)


def math_factorial() -> object:
    return math.factorial(12)


def math_factorial_large() -> object:
    return math.factorial(500)


def math_comb() -> object:
    return math.comb(40, N & 15)


def huge_from_hex() -> object:
    return int(HUGE_HEX, 16)
