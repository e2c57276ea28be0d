"""`time.strftime` and its relatives, in the C locale."""

import time

_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_COMPOSITES = {
    "c": "%a %b %e %T %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "R": "%H:%M",
    "r": "%I:%M:%S %p",
    "T": "%H:%M:%S",
    "X": "%T",
    "x": "%D",
}


def _length(year: int) -> int:
    return 365 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))


def _fields(moment: tuple[int, ...]) -> dict[str, str]:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) not in (8, 9):
        raise TypeError("strftime(): illegal time tuple argument")
    year, month, day, hour, minute, second, weekday, yearday = moment[:8]
    limits = ("month", month, 12), ("day of month", day, 31), ("hour", hour, 23), ("minute", minute, 59)
    for name, value, most in (*limits, ("seconds", second, 61), ("day of year", yearday, 366)):
        if not 0 <= value <= most:
            raise ValueError(f"{name} out of range")
    month, day, yearday, weekday = month or 1, day or 1, yearday or 1, weekday % 7
    from_sunday = (weekday + 1) % 7
    two_digits = {"C": year // 100, "y": year % 100, "m": month, "d": day, "H": hour, "I": hour % 12 or 12}
    two_digits.update(M=minute, S=second, U=(yearday + 6 - from_sunday) // 7, W=(yearday + 6 - weekday) // 7)
    # An ISO week belongs to the year that its Thursday is in.
    iso_year, thursday = year, yearday + 3 - weekday
    if thursday < 1:
        iso_year, thursday = year - 1, thursday + _length(year - 1)
    elif thursday > _length(year):
        iso_year, thursday = year + 1, thursday - _length(year)
    two_digits.update(V=(thursday + 6) // 7, g=iso_year % 100)
    fields = {code: f"{number:02}" for code, number in two_digits.items()}
    fields.update(A=_DAYS[weekday], a=_DAYS[weekday][:3], B=_MONTHS[month - 1], b=_MONTHS[month - 1][:3])
    fields.update(G=str(iso_year), h=fields["b"], k=f"{hour:2}", l=f"{hour % 12 or 12:2}")
    fields.update(Y=str(year), e=f"{day:2}", j=f"{yearday:03}", u=str(weekday + 1), w=str(from_sunday))
    fields.update({"p": "AM" if hour < 12 else "PM", "n": "\n", "t": "\t", "%": "%"})
    return fields


def strftime(format: str, moment: tuple[int, ...] | None = None, /) -> str:
    moment = time.localtime() if moment is None else moment
    fields, text, letters = _fields(moment), [], iter(format)
    for letter in letters:
        if letter == "%":
            code = next(letters, "")
            if is_bare := code == "-":
                code = next(letters, "")
            if code in ("z", "Z", "s"):
                raise ValueError(f"%{code} is not supported, since a struct_time has no time zone")
            letter = strftime(_COMPOSITES[code], moment) if code in _COMPOSITES else fields.get(code, "%" + code)
            if is_bare:
                letter = letter.lstrip("0 ") or "0"
        text.append(letter)
    return "".join(text)


def asctime(moment: tuple[int, ...] | None = None, /) -> str:
    return strftime("%c", moment)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(time.localtime(seconds))
