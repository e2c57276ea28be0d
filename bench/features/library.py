"""The modules that are written in Python, but for those that other tables have. The default firmware lacks most."""

import abc
import base64
import cmath
import collections
import collections.abc
import contextlib
import copy
import functools
import os.path
import string
import textwrap
import time
import traceback
import types
import typing
import weakref

DATA = bytes(range(120))
BASE_64, BASE_32, BASE_85 = base64.b64encode(DATA), base64.b32encode(DATA), base64.b85encode(DATA)
Z = 0.5 + 1.25j
PATH = "/usr/local/../lib/sensors/scale.tar.gz"
PROSE = "The quick brown fox jumps over the well-fed dog, and then it has a rest. " * 6
INDENTED = "    first\n      second\n\n    third\n" * 4
RECORD = {"id": 7, "tags": ["a", "b"], "place": {"x": 1.5, "y": (2, 3)}}
TEMPLATE = string.Template("$name is at ${place}, for $$5")
FORMATTER = string.Formatter()
MOMENT = time.gmtime(1_000_000_000)
T = typing.TypeVar("T")


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self) -> int: ...


@functools.total_ordering
class Square(Shape):
    def __init__(self, side: int) -> None:
        self.side = side

    def area(self) -> int:
        return self.side**2

    def __lt__(self, other: "Square") -> bool:
        return self.side < other.side

    @functools.cached_property
    def perimeter(self) -> int:
        return 4 * self.side


class Table(collections.abc.Mapping[str, object]):
    def __getitem__(self, key: str) -> object:
        return RECORD[key]

    def __iter__(self) -> typing.Iterator[str]:
        return iter(RECORD)

    def __len__(self) -> int:
        return len(RECORD)


class Box(typing.Generic[T]):  # noqa: UP046
    pass


class Point(typing.NamedTuple):
    x: int
    y: int


@typing.runtime_checkable
class HasArea(typing.Protocol):
    def area(self) -> int: ...


@functools.singledispatch
def _kind(value: object) -> str:
    return "object"


_kind.register(int, lambda value: "int")


@contextlib.contextmanager
def _managed(value: int) -> typing.Iterator[int]:
    yield value


SQUARE, LARGER, TABLE = Square(2), Square(3), Table()
CHAIN = collections.ChainMap[str, object]({"depth": 1}, RECORD)
USER_DICT, USER_LIST = collections.UserDict(RECORD), collections.UserList(range(10))
WEAK_KEYS = weakref.WeakKeyDictionary({SQUARE: 1})
WEAK_VALUES = weakref.WeakValueDictionary({"square": SQUARE})
WEAK_SET = weakref.WeakSet([SQUARE])


def abc_instance() -> bool:
    return isinstance(SQUARE, Shape)


def abc_not_instance() -> bool:
    return isinstance(Z, Shape)


def abc_registered() -> bool:
    return isinstance(RECORD, collections.abc.Mapping)


def abc_structural() -> bool:
    return isinstance(DATA, collections.abc.Iterable)


def abc_mapping_get() -> object:
    return TABLE.get("id")


def abc_mapping_contains() -> bool:
    return "id" in TABLE


def abc_mapping_items() -> object:
    return list(TABLE.items())


def chain_map_get() -> object:
    return CHAIN.get("id")


def chain_map_index() -> object:
    return CHAIN["id"]


def user_dict_index() -> object:
    return USER_DICT["id"]


def user_dict_contains() -> bool:
    return "id" in USER_DICT


def user_dict_length() -> int:
    return len(USER_DICT)


def user_list_index() -> int:
    return USER_LIST[3]


def user_list_count() -> int:
    return USER_LIST.count(3)


def base64_encode() -> bytes:
    return base64.b64encode(DATA)


def base64_decode() -> bytes:
    return base64.b64decode(BASE_64)


def base64_url_encode() -> bytes:
    return base64.urlsafe_b64encode(DATA)


def base32_encode() -> bytes:
    return base64.b32encode(DATA)


def base32_decode() -> bytes:
    return base64.b32decode(BASE_32)


def base85_encode() -> bytes:
    return base64.b85encode(DATA)


def base85_decode() -> bytes:
    return base64.b85decode(BASE_85)


def cmath_exp() -> bool:
    return cmath.exp(Z) is None


def cmath_sqrt() -> bool:
    return cmath.sqrt(Z) is None


def cmath_polar() -> bool:
    return cmath.polar(Z) is None


def cmath_rect() -> bool:
    return cmath.rect(2.0, 0.5) is None


def cmath_phase() -> bool:
    return cmath.phase(Z) is None


def copy_dict() -> object:
    return copy.copy(RECORD)


def copy_instance() -> int:
    return copy.copy(SQUARE).side


def copy_deep() -> object:
    return copy.deepcopy(RECORD)


def copy_deep_instance() -> int:
    return copy.deepcopy(SQUARE).side


def functools_total_ordering() -> bool:
    return SQUARE >= LARGER


def functools_cached_property() -> int:
    return Square(2).perimeter


def functools_dispatch() -> str:
    return _kind(7)


def functools_dispatch_inherited() -> str:
    return _kind(True)


def path_join() -> str:
    return os.path.join("/usr", "lib", "scale.py")


def path_split() -> object:
    return os.path.split(PATH)


def path_basename() -> str:
    return os.path.basename(PATH)


def path_splitext() -> object:
    return os.path.splitext(PATH)


def path_normalise() -> str:
    return os.path.normpath(PATH)


def string_template() -> str:
    return TEMPLATE.substitute(name="pump", place=7)


def string_formatter() -> str:
    return FORMATTER.format("{} is at {place:>4}", "pump", place=7)


def textwrap_fill() -> str:
    return textwrap.fill(PROSE, 40)


def textwrap_dedent() -> str:
    return textwrap.dedent(INDENTED)


def namespace_create() -> object:
    return types.SimpleNamespace(x=1, y=2).x


def typing_subscript() -> bool:
    return typing.Optional[int] is None  # noqa: UP045


def typing_generic_instance() -> bool:
    return Box[int]() is None


def typing_named_tuple() -> int:
    return Point(1, 2).y


def typing_protocol() -> bool:
    return isinstance(SQUARE, HasArea)


def weak_key() -> int:
    return WEAK_KEYS[SQUARE]


def weak_value() -> int:
    return WEAK_VALUES["square"].side


def weak_set() -> bool:
    return SQUARE in WEAK_SET


def with_contextmanager() -> int:
    with _managed(1) as value:
        return value


def with_suppress() -> None:
    with contextlib.suppress(KeyError):
        RECORD["absent"]


def exit_stack() -> None:
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.nullcontext())
        stack.callback(len, DATA)


def traceback_format() -> bool:
    try:
        raise ValueError("no")
    except ValueError:
        return traceback.format_exc().endswith("no\n")


def path_absolute() -> object:
    return os.path.abspath(PATH)


def time_format() -> object:
    return time.strftime("%Y-%m-%d %H:%M:%S", MOMENT)


def typing_union() -> object:
    return typing.Union[int, str] is None  # noqa: UP007


def typing_literal() -> object:
    return typing.Literal["on", "off"] is None
