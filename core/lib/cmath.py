"""Functions of complex numbers.

The inverse functions use the formulas in Kahan's "Branch Cuts for Complex Elementary Functions", in which the sign
of a zero picks the side of a cut. Infinities and NaNs follow Annex G of the C standard.
"""

from __future__ import annotations

import math as _math
from math import atan2 as _atan2
from math import copysign as _copysign
from math import cos as _cos
from math import e, inf, nan, pi, tau  # noqa: F401
from math import isfinite as _isfinite
from math import isinf as _isinf
from math import ldexp as _ldexp
from math import sin as _sin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Function = TypeVar("Function")
    Real = Callable[[float], float]
    Pair = tuple[float, float]
    OfParts = Callable[[float, float], Pair]

infj, nanj = complex(0.0, inf), complex(0.0, nan)
# Beyond these, sums of two parts and exponentials of one may overflow.
_LARGE, _LOG_LARGE = 2.0**1022, 708.0
_NO_BASE = object()
# So that a function which is put in a class does not become a method.
_as_built_in: Callable[[Function], Function] = staticmethod  # type: ignore[assignment]
_LN_2, _LN_10 = 0.6931471805599453, 2.302585092994046


def _complex(z: Any) -> complex:
    return complex(z if hasattr(type(z), "__complex__") else _ldexp(z, 0))


def _parts(z: Any) -> Pair:
    z = z if type(z) is complex else _complex(z)
    return z.real, z.imag


def _quietly(function: Real, x: float) -> float:
    """Gives a NaN or an infinity where `math` raises."""
    try:
        return function(x)
    except ValueError:
        return nan
    except OverflowError:
        return _copysign(inf, function(_copysign(1.0, x)))


def _ln(x: float) -> float:
    return _math.log(x) if x else -inf


def _is_large(x: float, y: float) -> bool:
    return not (abs(x) < _LARGE and abs(y) < _LARGE)


def _log_length(x: float, y: float, twos: int) -> float:
    """`ln(abs(z) * 2**twos)`, for parts of any size."""
    scale = -2 if _is_large(x, y) else 54 if _math.hypot(x, y) < 2.0**-1022 else 0
    return _ln(_math.hypot(_ldexp(x, scale), _ldexp(y, scale))) + (twos - scale) * _LN_2


def _times(a: float, b: float) -> float:
    """A product in which a zero outweighs an infinity or a NaN."""
    if a and b:
        return a * b
    return b if a != a else a if b != b else _copysign(0.0, a) * _copysign(1.0, b)


def _turn(x: float, y: float, angle: float) -> Pair:
    """`x * cos(angle), y * sin(angle)`"""
    if _isfinite(angle):
        return x * _cos(angle), y * _sin(angle) if angle else _times(y, angle)
    return inf if _isinf(x) else _times(x, nan), _times(y, nan)


def _growing(real: Real, imaginary: Real) -> OfParts:
    """A function of the form `real(x) * cos(y), imaginary(x) * sin(y)`, that grows as `e**x`."""

    def function(x: float, y: float) -> Pair:
        if not abs(x) > _LOG_LARGE:
            length = real(x)
            return _turn(length, length if imaginary is real else imaginary(x), y)
        x -= _copysign(1.0, x)
        length = _quietly(real, x)
        rest = 1.0 / e if 0.0 < length < 1.0 else e
        x, y = _turn(length, _quietly(imaginary, x), y)
        return x * rest, y * rest

    return function


def _turned(function: OfParts) -> OfParts:
    """`function(i * z) / i`"""

    def turned(x: float, y: float) -> Pair:
        x, y = function(-y, x)
        return y, -x

    return turned


def _sqrt(x: float, y: float) -> Pair:
    if _isinf(y) or not (x or y):
        return abs(y), y
    scale = 2.0**27 if -1.0 < x < 1.0 and -1.0 < y < 1.0 else 0.5
    across = abs(x) * (scale * scale)
    larger = _math.sqrt((across + _math.hypot(across, y * (scale * scale))) / 2.0) / scale
    smaller = abs(y) / (2.0 * larger)
    return (larger, _copysign(smaller, y)) if x >= 0.0 else (smaller, _copysign(larger, y))


def _log(x: float, y: float) -> Pair:
    larger, smaller = max(abs(x), abs(y)), min(abs(x), abs(y))
    if larger < 2.0 and 0.71 <= _math.hypot(x, y) <= 1.73:
        return _math.log1p((larger - 1.0) * (larger + 1.0) + smaller * smaller) / 2.0, _atan2(y, x)
    return _log_length(x, y, 0), _atan2(y, x)


def _log10(x: float, y: float) -> Pair:
    x, y = _log(x, y)
    return x / _LN_10, y / _LN_10


def _tanh(x: float, y: float) -> Pair:
    if _isinf(x) or abs(x) > _LOG_LARGE and _isfinite(y):
        wave = 4.0 * _quietly(_sin, y) * _quietly(_cos, y)
        return _copysign(1.0, x), _times(wave, _math.exp(-2.0 * abs(x)))
    if not y:
        return _math.tanh(x), y
    x, y, secant = _math.tanh(x), _quietly(_math.tan, y), 1.0 / _quietly(_math.cosh, x)
    divisor = 1.0 + (x * y) * (x * y)
    return x * (1.0 + y * y) / divisor, y / divisor * secant * secant


def _acos(x: float, y: float) -> Pair:
    if _is_large(x, y):
        return _atan2(abs(y), x) if x else pi / 2, -_copysign(_log_length(x, y, 1), y)
    (a, b), (c, d) = _sqrt(1.0 - x, -y), _sqrt(1.0 + x, y)
    return 2.0 * _atan2(a, c), _math.asinh(c * b - d * a)


def _acosh(x: float, y: float) -> Pair:
    if _is_large(x, y):
        return _log_length(x, y, 1), _atan2(y, x)
    (a, b), (c, d) = _sqrt(x - 1.0, y), _sqrt(x + 1.0, y)
    return _math.asinh(a * c + b * d), 2.0 * _atan2(b, c)


def _asinh(x: float, y: float) -> Pair:
    if _is_large(x, y):
        return _copysign(_log_length(x, y, 1), x), y and _atan2(y, abs(x))
    (a, b), (c, d) = _sqrt(1.0 + y, -x), _sqrt(1.0 - y, x)
    return _math.asinh(a * d - c * b), _atan2(y, a * c - b * d)


def _atanh(x: float, y: float) -> Pair:
    height = abs(y)
    if x < 0.0:
        x, y = _atanh(-x, -y)
        return -x, -y
    if x > 1e153 or height > 1e153 or not x and y != y:
        half = _math.hypot(x / 2.0, y / 2.0)
        real = _copysign(0.0, x) if _isinf(half) or not x else x / 4.0 / half / half
        return real, nan if y != y or x != x and _isfinite(y) else _copysign(pi / 2, y)
    if x == 1.0 and height < 1e-153:
        return (_LN_2 - _ln(height)) / 2.0, _copysign(_atan2(2.0, -height) / 2.0, y)
    gap = 1.0 - x
    return _math.log1p(4.0 * x / (gap * gap + y * y)) / 4.0, -_atan2(-2.0 * y, gap * (1.0 + x) - y * y) / 2.0


def _check(x: float, y: float, real: float, imaginary: float, has_poles: bool = False) -> None:
    """Raises for a NaN that came from numbers, and for an infinity that came from finite ones."""
    if not (_isfinite(real) and _isfinite(imaginary)) and x == x and y == y:
        is_new = _isfinite(x) and _isfinite(y)
        if real != real or imaginary != imaginary or is_new and has_poles:
            raise ValueError("math domain error")
        if is_new:
            raise OverflowError("math range error")


def _public(name: str, of_parts: OfParts, has_poles: bool = False) -> Any:
    def function(z: Any, /) -> complex:
        z = z if type(z) is complex else _complex(z)
        real, imaginary = of_parts(z.real, z.imag)
        if not _isfinite(real + imaginary):
            _check(z.real, z.imag, real, imaginary, has_poles)
        return complex(real, imaginary)

    function.__name__ = function.__qualname__ = name
    return _as_built_in(function)


_cosh, _sinh = _growing(_math.cosh, _math.sinh), _growing(_math.sinh, _math.cosh)
acos = _public("acos", _acos)
acosh = _public("acosh", _acosh)
asin = _public("asin", _turned(_asinh))
asinh = _public("asinh", _asinh)
atan = _public("atan", _turned(_atanh), True)
atanh = _public("atanh", _atanh, True)
cos = _public("cos", lambda x, y: _cosh(-y, x))
cosh = _public("cosh", _cosh)
exp = _public("exp", _growing(_math.exp, _math.exp))
_natural_log: Callable[[Any], complex] = _public("log", _log, True)
log10 = _public("log10", _log10, True)
sin = _public("sin", _turned(_sinh))
sinh = _public("sinh", _sinh)
sqrt = _public("sqrt", _sqrt)
tan = _public("tan", _turned(_tanh))
tanh = _public("tanh", _tanh)


@_as_built_in
def log(z: Any, base: Any = _NO_BASE, /) -> complex:
    if base is _NO_BASE:
        return _natural_log(z)
    logarithm, divisor = complex(*_log(*_parts(z))), log(base)
    if not divisor:
        raise ValueError("math domain error")
    return logarithm / divisor


@_as_built_in
def phase(z: Any, /) -> float:
    z = z if type(z) is complex else _complex(z)
    return _atan2(z.imag, z.real)


@_as_built_in
def polar(z: Any, /) -> Pair:
    x, y = _parts(z)
    length, angle = _math.hypot(x, y), _atan2(y, x)
    if length == inf:
        _check(x, y, length, angle)
    return length, angle


@_as_built_in
def rect(r: float, phi: float, /) -> complex:
    if type(r) is not float or type(phi) is not float:
        r, phi = _ldexp(r, 0), _ldexp(phi, 0)
    x, y = _turn(r, r, phi)
    if not _isfinite(phi):
        _check(r, phi, x, y)
    return complex(x, y)


@_as_built_in
def isfinite(z: Any, /) -> bool:
    return all(map(_isfinite, _parts(z)))


@_as_built_in
def isinf(z: Any, /) -> bool:
    return any(map(_isinf, _parts(z)))


@_as_built_in
def isnan(z: Any, /) -> bool:
    return any(map(_math.isnan, _parts(z)))


@_as_built_in
def isclose(a: Any, b: Any, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    a, b = a if type(a) is complex else _complex(a), b if type(b) is complex else _complex(b)
    # For its checks of the tolerances.
    _math.isclose(0.0, 0.0, rel_tol=rel_tol, abs_tol=abs_tol)
    if a == b:
        return True
    one, other = _parts(a), _parts(b)
    distance, size = _math.dist(one, other), max(_math.hypot(*one), _math.hypot(*other))
    return (distance <= rel_tol * size or distance <= abs_tol) and not any(map(_isinf, one + other))
