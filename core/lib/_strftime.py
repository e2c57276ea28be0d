"""`time.strftime` and its relatives, in the C locale."""

from __future__ import annotations

import time
from _operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Moment = tuple[int, ...]
    Reading = int | Callable[[Moment], object]

_YEAR, _MONTH, _DAY, _HOUR, _MINUTE, _SECOND, _WEEKDAY, _YEARDAY = range(8)
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_COMPOSITES = {
    "c": "%a %b %e %T %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "h": "%b",
    "n": "\n",
    "R": "%H:%M",
    "r": "%I:%M:%S %p",
    "T": "%H:%M:%S",
    "t": "\t",
    "X": "%T",
    "x": "%D",
}


def _length(year: int) -> int:
    return 365 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))


def _iso_date(moment: Moment) -> tuple[int, int]:
    """The ISO year and week. A week belongs to the year that its Thursday is in."""
    year, thursday = moment[_YEAR], moment[_YEARDAY] + 3 - moment[_WEEKDAY]
    if thursday < 1:
        year, thursday = year - 1, thursday + _length(year - 1)
    elif thursday > _length(year):
        year, thursday = year + 1, thursday - _length(year)
    return year, (thursday + 6) // 7


def _from_sunday(moment: Moment) -> int:
    return (moment[_WEEKDAY] + 1) % 7


def _clock_hour(moment: Moment) -> int:
    return moment[_HOUR] % 12 or 12


# For each code, its directive for the operator `%`, and where its value is in a moment or how to work that out.
_FIELDS: dict[str, tuple[str, Reading]] = {
    "A": ("%s", lambda moment: _DAYS[moment[_WEEKDAY]]),
    "a": ("%s", lambda moment: _DAYS[moment[_WEEKDAY]][:3]),
    "B": ("%s", lambda moment: _MONTHS[moment[_MONTH] - 1]),
    "b": ("%s", lambda moment: _MONTHS[moment[_MONTH] - 1][:3]),
    "C": ("%02d", lambda moment: moment[_YEAR] // 100),
    "d": ("%02d", _DAY),
    "e": ("%2d", _DAY),
    "G": ("%d", lambda moment: _iso_date(moment)[0]),
    "g": ("%02d", lambda moment: _iso_date(moment)[0] % 100),
    "H": ("%02d", _HOUR),
    "I": ("%02d", _clock_hour),
    "j": ("%03d", _YEARDAY),
    "k": ("%2d", _HOUR),
    "l": ("%2d", _clock_hour),
    "M": ("%02d", _MINUTE),
    "m": ("%02d", _MONTH),
    "p": ("%s", lambda moment: "AM" if moment[_HOUR] < 12 else "PM"),
    "S": ("%02d", _SECOND),
    "U": ("%02d", lambda moment: (moment[_YEARDAY] + 6 - _from_sunday(moment)) // 7),
    "u": ("%d", lambda moment: moment[_WEEKDAY] + 1),
    "V": ("%02d", lambda moment: _iso_date(moment)[1]),
    "W": ("%02d", lambda moment: (moment[_YEARDAY] + 6 - moment[_WEEKDAY]) // 7),
    "w": ("%d", _from_sunday),
    "Y": ("%d", _YEAR),
    "y": ("%02d", lambda moment: moment[_YEAR] % 100),
}
_MOST_PLANS = 16
_plans: dict[str, tuple[str, list[Reading]]] = {}


def _translate(format: str, readings: list[Reading]) -> str:
    """A template for the operator `%`. What it needs is added to `readings`."""
    template, letters = "", iter(format)
    for letter in letters:
        if letter == "%":
            code = next(letters, "")
            if is_bare := code == "-":
                code = next(letters, "")
            if code in ("z", "Z", "s"):
                raise ValueError(f"%{code} is not supported, since a struct_time has no time zone")
            if code in _FIELDS:
                directive, reading = _FIELDS[code]
                letter = "%" + directive[-1] if is_bare else directive
                readings.append(reading)
            elif code in _COMPOSITES:
                letter = _translate(_COMPOSITES[code], readings)
            else:
                letter = "%%" if code == "%" else "%%" + code
        template += letter
    return template


def _checked(moment: Moment) -> Moment:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) not in (8, 9):
        raise TypeError("strftime(): illegal time tuple argument")
    year, month, day, hour, minute, second, weekday, yearday = map(index, moment[:8])
    problem = (
        (not 0 <= month <= 12 and "month")
        or (not 0 <= day <= 31 and "day of month")
        or (not 0 <= hour <= 23 and "hour")
        or (not 0 <= minute <= 59 and "minute")
        or (not 0 <= second <= 61 and "seconds")
        or (not 0 <= yearday <= 366 and "day of year")
    )
    if problem:
        raise ValueError(f"{problem} out of range")
    return year, month or 1, day or 1, hour, minute, second, weekday % 7, yearday or 1


def strftime(format: str, moment: Moment | None = None, /) -> str:
    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    moment = _checked(time.localtime() if moment is None else moment)
    if (plan := _plans.get(format)) is None:
        if len(_plans) >= _MOST_PLANS:
            _plans.clear()
        needed: list[Reading] = []
        plan = _plans[format] = _translate(format, needed), needed
    template, readings = plan
    return template % (*[moment[it] if isinstance(it, int) else it(moment) for it in readings],)


def asctime(moment: Moment | None = None, /) -> str:
    return strftime("%c", moment)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(time.localtime(seconds))
