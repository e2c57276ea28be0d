"""Pseudo-random numbers. They are not fit for secrets.

Programs rely on a seed giving the numbers that it gives on CPython, so each method draws from the generator by the
same published method and in the same order.
"""

# The checker takes `_random` for CPython's, which has no `_below`.
# mypy: disable-error-code="attr-defined,no-any-return"
from __future__ import annotations

import _random
from _operator import index as _index
from bisect import bisect as _bisect
from itertools import accumulate as _accumulate
from math import cos, exp, log, sin, sqrt, tau

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any


class Random(_random.Random):
    VERSION = 3

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        if isinstance(a, (str, bytes, bytearray)):
            if version != 2:
                raise NotImplementedError("only version 2 can seed from text")
            from _sha512 import digest  # type: ignore[import-not-found]

            text = a.encode() if isinstance(a, str) else bytes(a)
            a = int.from_bytes(text + digest(text))
        elif a is not None and not isinstance(a, (int, float)):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        super().seed(a)
        self.gauss_next: float | None = None

    def getstate(self) -> tuple[Any, ...]:
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        if state[0] != self.VERSION:
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        _, words, self.gauss_next = state
        super().setstate(words)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.setstate(state)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Whole numbers come from whichever of the two sources of chance a subclass has most recently replaced.
        for base in cls.__mro__:
            if "getrandbits" in vars(base):
                cls._below = _random.Random._below if base is _random.Random else Random._below_from_bits
                break
            if "random" in vars(base):
                cls._below = Random._below_from_random
                break

    def _below_from_bits(self, limit: int) -> int:
        bits = limit.bit_length()
        while (number := self.getrandbits(bits)) >= limit:
            pass
        return number

    def _below_from_random(self, limit: int) -> int:
        span = 1 << 53
        if limit >= span:
            return int(self.random() * limit)
        while (number := int(self.random() * span)) >= span - span % limit:
            pass
        return number % limit

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start = _index(start)
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if start <= 0:
                raise ValueError("empty range for randrange()")
            return self._below(start)
        stop, step = _index(stop), _index(step)
        if step == 1 and start < stop:
            return start + self._below(stop - start)
        if step == 0:
            raise ValueError("zero step for randrange()")
        if (count := -((start - stop) // step)) <= 0:
            raise ValueError(f"empty range in randrange({start}, {stop}{'' if step == 1 else f', {step}'})")
        return start + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        if type(a) is type(b) is int and a <= b:
            return a + self._below(b - a + 1)
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        if hasattr(population, "keys") or not hasattr(population, "__getitem__"):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is not None:
            totals = list(_accumulate(counts))
            if len(totals) != size:
                raise ValueError("The number of counts does not match the population")
            if not totals or totals[-1] <= 0:
                raise ValueError("Total of counts must be greater than zero")
            if not isinstance(totals[-1], int):
                raise TypeError("Counts must be integers")
            return [population[_bisect(totals, pick)] for pick in self.sample(range(totals[-1]), k)]
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # A small population is dealt like a deck. From a large one, a position that is taken is drawn again.
        if size <= 21 + (4 ** (((3 * k - 1).bit_length() + 1) // 2) if k > 5 else 0):
            deck, hand = list(population), []
            for _ in range(k):
                position = self._below(len(deck))
                hand.append(deck[position])
                deck[position] = deck[-1]
                deck.pop()
            return hand
        taken: dict[int, None] = {}
        while len(taken) < k:
            taken[self._below(size)] = None
        return [population[position] for position in taken]

    def choices(
        self,
        population: Sequence[Any],
        weights: Iterable[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[Any]:
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            if isinstance(weights, int):
                raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
            cum_weights = list(_accumulate(weights))
        if cum_weights is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if len(cum_weights) != len(population):
            raise ValueError("The number of weights does not match the population")
        total = float(cum_weights[-1])
        if total <= 0:
            raise ValueError("Total of weights must be greater than zero")
        if total - total != 0:
            raise ValueError("Total of weights must be finite")
        draw, last = self.random, len(population) - 1
        return [population[_bisect(cum_weights, draw() * total, 0, last)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        draw = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if draw > peak:
            return high + (low - high) * sqrt((1 - draw) * (1 - peak))
        return low + (high - low) * sqrt(draw * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Box and Muller's method, which makes two values at a time."""
        value, self.gauss_next = self.gauss_next, None
        if value is None:
            angle = self.random() * tau
            radius = sqrt(-2 * log(1 - self.random()))
            value, self.gauss_next = cos(angle) * radius, sin(angle) * radius
        return mu + value * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            numerator, denominator = self.random() - 0.5, 1 - self.random()
            value = 1.7155277699214135 * numerator / denominator
            if value * value / 4 <= -log(denominator):
                return mu + value * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -log(1 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return float((1 - self.random()) ** (-1 / alpha))

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return float(alpha * self.expovariate() ** (1 / beta))

    def gammavariate(self, alpha: float, beta: float) -> Any:
        return _tools().gamma(self.random, alpha, beta)

    def betavariate(self, alpha: float, beta: float) -> Any:
        first = self.gammavariate(alpha, 1.0)
        return first and first / (first + self.gammavariate(beta, 1.0))

    def vonmisesvariate(self, mu: float, kappa: float) -> Any:
        return _tools().von_mises(self.random, mu, kappa)

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> Any:
        return _tools().binomial(self.random, n, p)


def _tools() -> Any:
    return __import__("_random_tools")


def __getattr__(name: str) -> Any:
    if name != "SystemRandom":
        raise AttributeError(f"module 'random' has no attribute {name!r}")
    return _tools().SystemRandom


_shared = Random()
choice, choices, sample, shuffle = _shared.choice, _shared.choices, _shared.sample, _shared.shuffle
getstate, seed, setstate = _shared.getstate, _shared.seed, _shared.setstate
getrandbits, randbytes, randint, randrange = _shared.getrandbits, _shared.randbytes, _shared.randint, _shared.randrange
random, triangular, uniform = _shared.random, _shared.triangular, _shared.uniform
gauss, lognormvariate, normalvariate = _shared.gauss, _shared.lognormvariate, _shared.normalvariate
expovariate, paretovariate, weibullvariate = _shared.expovariate, _shared.paretovariate, _shared.weibullvariate
betavariate, gammavariate = _shared.betavariate, _shared.gammavariate
binomialvariate, vonmisesvariate = _shared.binomialvariate, _shared.vonmisesvariate
