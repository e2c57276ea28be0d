from typing import Annotated, Callable, Generic, List, Literal, NamedTuple, NotRequired, Optional, Protocol, TypedDict
from typing import TypeVar, Union, get_args, get_origin, get_type_hints, runtime_checkable

T = TypeVar("T")


class Box(Generic[T]):
    item: "Optional[T]"


class Reading(NamedTuple):
    value: float
    unit: str = "V"


class Options(TypedDict):
    rate: int
    name: NotRequired[str]


@runtime_checkable
class Closable(Protocol):
    def close(self): ...


print(Box[int], Box[int]().__orig_class__, get_type_hints(Box), List[T][int] | None, Union[int, Union[str, int]])
print(get_args(Callable[[T], str][int]), get_origin(List[int]), Literal[1, 1, True], Annotated[int, "mV"])
print(Reading(1.5), Options(rate=1), Options.__optional_keys__, isinstance((x for x in ""), Closable), isinstance(1, Closable))
for attempt in lambda: Box[int, str], lambda: Closable(), lambda: isinstance([], List[int]):
    try:
        attempt()
    except TypeError as error:
        print(error)

print(Literal[1], Literal[True], Literal[1, "a"], Literal[True, "a"], Annotated[int, 0], Annotated[int, False])
print(Optional[int] is Optional[int], Annotated[int, []], Union[int, str], Union[str, int])
