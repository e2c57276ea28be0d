# needs: whole-language
"""Generic aliases and unions."""

import types


def attempt(*sources):
    for source in sources:
        try:
            exec(source, globals())
        except Exception as error:
            print(type(error).__name__, error)
        else:
            print("accepted:", source)


class Number:
    pass


print(issubclass(bool, int | None), isinstance(None, str | None))
union = int | list[int] | None | int
print(union, union.__args__, union == None | int | list[int], int | int, hash(int | str) == hash(str | int))
alias = dict[str, tuple[Number, ...]]
print(alias, alias.__origin__, alias.__args__, alias(a=1), alias.fromkeys("a"), alias == dict[str, tuple[Number, ...]])
print(type[int], tuple[()], list[[int, str]], [*tuple[int]])


class Sub(list[int]):
    pass


print(Sub.__mro__, Sub.__orig_bases__)
made = types.new_class("Made", (list[int],))
print(made.__bases__, types.get_original_bases(made))
attempt("isinstance([], list[int])", "issubclass(list, list[int])", "int | 1")
