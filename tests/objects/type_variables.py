# needs: whole-language
def attempt(*sources):
    for source in sources:
        try:
            exec(source, globals())
        except Exception as error:
            print(type(error).__name__, error)
        else:
            print("accepted:", source)


def pairs[K, V]():
    return dict[K, list[V]], K | None


generic = pairs()[0]
print(generic, generic.__parameters__, generic[int, str])


def variadic[T, *Rest]():
    return tuple[T, *Rest], list[T] | int


print(variadic()[0][int, str, bytes], variadic()[0][int], variadic()[1][str])
print(list[int].__parameters__)
attempt(
    "list[int][str]",
    "generic[int]",
    "generic[int, int, int]",
)
