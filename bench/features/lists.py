"""Lists, tuples and sorting."""

# ruff: noqa: B015, B905
# mypy: ignore-errors

from _samples import FEW, FLOATS, MANY, ORDERED, PAIRS, SIZE, TABLE, THINGS, TURNS, WORDS, N, Point

POINTS = [Point(*pair) for pair in PAIRS]
ROWS = [list(pair) for pair in PAIRS]


def list_append() -> None:
    a = []
    for i in TURNS:
        a.append(i)


def list_append_pop() -> None:
    a = FEW[:]
    for i in TURNS:
        a.append(i)
        a.pop()


def list_insert_delete() -> None:
    a = FEW[:]
    for i in TURNS:
        a.insert(2, i)
        del a[1]


def list_pop_first() -> None:
    a = list(TURNS)
    for _ in TURNS:
        a.pop(0)


def list_extend() -> None:
    a = []
    for _ in TURNS:
        a.extend(FEW)


def list_add_in_place() -> None:
    a = []
    for _ in TURNS:
        a += FEW


def list_add() -> object:
    return FEW + FEW


def list_repeat() -> object:
    return [0] * 8


def list_repeat_large() -> object:
    return [0] * SIZE


def list_copy() -> object:
    return FEW.copy()


def list_copy_large() -> object:
    return MANY.copy()


def list_slice() -> object:
    return FEW[1:4]


def list_slice_large() -> object:
    return MANY[1:]


def list_slice_reversed() -> object:
    return MANY[::-1]


def list_slice_assign() -> None:
    a = FEW[:]
    for i in TURNS:
        a[1:3] = (i, i)


def list_index() -> object:
    return FEW.index(1)


def list_count_large() -> object:
    return MANY.count(48)


def list_remove() -> None:
    a = FEW[:]
    for _ in TURNS:
        a.remove(9)
        a.append(9)


def list_contains() -> object:
    return N in FEW


def list_contains_large() -> object:
    return -1 in MANY


def list_contains_str() -> object:
    return "none" in WORDS


def list_contains_float() -> object:
    return -1.5 in FLOATS


def list_contains_object() -> object:
    return THINGS[-1] in THINGS


def list_equal() -> None:
    a = FEW[:]
    for _ in TURNS:
        a == FEW


def list_equal_large() -> object:
    return MANY[:] == MANY


def list_reverse_large() -> object:
    return MANY[:].reverse()


def list_clear() -> None:
    a = []
    for i in TURNS:
        a.append(i)
        a.clear()


def list_from_tuple() -> None:
    t = (1, 2, 3)
    for _ in TURNS:
        list(t)


def list_from_range() -> object:
    return list(range(SIZE))


def list_from_generator() -> object:
    return list(i for i in MANY)


def list_from_dict() -> object:
    return list(TABLE)


def list_repr() -> object:
    return repr(MANY)


def list_unpack_starred() -> None:
    for _ in TURNS:
        first, *rest = FEW


def sort_few() -> object:
    return sorted(FEW)


def sort_ints() -> object:
    return sorted(MANY)


def sort_ordered() -> object:
    return sorted(ORDERED)


def sort_floats() -> object:
    return sorted(FLOATS)


def sort_strs() -> object:
    return sorted(WORDS)


def sort_tuples() -> object:
    return sorted(PAIRS)


def sort_named_tuples() -> object:
    return sorted(POINTS)


def sort_lists() -> object:
    return sorted(ROWS)


def sort_objects() -> object:
    return sorted(THINGS) is None


def sort_by_key() -> object:
    return sorted(THINGS, key=lambda thing: thing.rank) is None


def sort_few_reversed() -> object:
    return sorted(FEW, reverse=True)


def tuple_from_list() -> object:
    return tuple(FEW)


def tuple_add() -> None:
    t = (1, 2)
    for _ in TURNS:
        t + t


def tuple_equal() -> None:
    t = (1, 2)
    for i in TURNS:
        (i, 2) == t


def tuple_less() -> None:
    t = (50, 2)
    for i in TURNS:
        (i, 2) < t


def tuple_hash() -> object:
    return hash((N, "a")) is None


def tuple_hash_nested() -> object:
    return hash((N, (1.5, None))) is None


def tuple_contains() -> object:
    return "c" in ("a", "b", "c")
