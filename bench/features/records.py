"""Dataclasses and enumerations."""

# mypy: ignore-errors
import dataclasses
import enum


@dataclasses.dataclass(order=True)
class Reading:
    time: int
    value: float = 0.5


@dataclasses.dataclass(frozen=True)
class Key:
    row: int
    column: int


class Colour(enum.Enum):
    RED = 1
    GREEN = 2


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Mode(enum.Flag):
    READ = 1
    WRITE = 2


READING, KEY = Reading(1), Key(1, 2)


def dataclass_define() -> None:
    @dataclasses.dataclass
    class Made:
        x: int
        y: int = 0


def dataclass_create() -> object:
    return Reading(1, 2.5) is None


def dataclass_create_frozen() -> object:
    return Key(1, 2) is None


def dataclass_equal() -> object:
    return READING == Reading(1)


def dataclass_order() -> object:
    return READING < READING


def dataclass_hash() -> object:
    return hash(KEY) is None


def dataclass_repr() -> object:
    return repr(READING)


def dataclass_replace() -> object:
    return dataclasses.replace(READING, time=2).time


def dataclass_asdict() -> object:
    return dataclasses.asdict(READING)


def enum_define() -> None:
    class Made(enum.Enum):
        A = 1
        B = 2


def enum_member() -> object:
    return Colour.RED is Colour.GREEN


def enum_equal() -> object:
    return Colour.RED == Colour.GREEN


def enum_value() -> object:
    return Colour.RED.value


def enum_by_value() -> object:
    return Colour(2).name


def enum_by_name() -> object:
    return Colour["RED"] is None


def enum_iterate() -> object:
    return len(list(Colour))


def enum_as_key() -> object:
    return {Colour.RED: 1}[Colour.RED]


def enum_int() -> object:
    return Level.HIGH + 1 > Level.LOW


def enum_flag() -> object:
    return Mode.READ in Mode.READ | Mode.WRITE
