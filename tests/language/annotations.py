# needs: whole-language
Alias = int


def function(a: Alias, /, *rest: str, key: "text" = 1, **others: float) -> None:
    local: never_evaluated = 1
    return local


def enclosing(kind):
    def inner(a: kind):
        pass

    class Holder:
        Own = bytes
        plain: kind
        __private: Own = 1
        (parenthesized): int = 2
        if kind is int:
            taken: int
        else:
            skipped: int

        def method(self, a: Own) -> Alias:
            pass

    return inner.__annotations__, Holder.__annotations__, Holder.method.__annotations__


print(sorted(function.__annotations__.items()), function(0))
print(enclosing(int))
namespace = {}
exec('from __future__ import annotations\ndef f(a: dict[str,int] | None) -> "X": pass', namespace)
print(namespace["f"].__annotations__)


def plain(a: int, /, b: (int, str), *rest: "Node", c: dict = None, **more: float.real.__class__) -> None:
    pass


def simple(a: int, b: (int, str), *rest: "it's", c: None = None) -> [float]:
    pass


class Holder:
    def method(self, __hidden: int, size: len) -> "Holder":
        pass


print(sorted(plain.__annotations__), simple.__annotations__, Holder.method.__annotations__)
print(type(simple)(simple.__code__, {}).__annotations__)
Holder.method.__code__ = simple.__code__
print(Holder.method.__annotations__)


def kept(a: int):
    pass


kept.__code__ = simple.__code__
print(kept.__annotations__)


def dropped(a: int):
    pass


del dropped.__annotations__
print(dropped.__annotations__)
