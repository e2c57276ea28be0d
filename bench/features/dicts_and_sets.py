"""Dicts and sets."""

# ruff: noqa: B007, B905
# mypy: ignore-errors

from _samples import FEW, FLOATS, MANY, ORDERED, PAIRS, TABLE, THINGS, TURNS, WORDS, N

SMALL_TABLE = {"a": 1, "b": 2, "c": 3}
SET = set(MANY)
OTHER_SET = set(ORDERED)
EQUAL_SET = set(MANY)
BY_PLACE = {(1.5, N): 1, ((1, N), 3): 2}


def dict_display() -> object:
    return {"a": N, "b": 2, "c": 3}


def dict_from_keywords() -> object:
    return dict(a=N, b=2)


def dict_from_pairs() -> object:
    return dict(PAIRS)


def dict_from_zip() -> object:
    return dict(zip(WORDS, MANY))


def dict_comprehension() -> object:
    return {i: i for i in MANY}


def dict_fromkeys() -> object:
    return dict.fromkeys(WORDS)


def dict_lookup_str() -> None:
    for word in WORDS:
        TABLE[word]


def dict_get() -> None:
    for _ in TURNS:
        SMALL_TABLE.get("b")
        SMALL_TABLE.get("z", 0)


def dict_contains() -> object:
    return "b" in SMALL_TABLE


def dict_setdefault() -> None:
    d = {}
    for i in TURNS:
        d.setdefault(i & 7, 0)


def dict_insert_delete() -> None:
    d = {}
    for i in TURNS:
        d[i] = i
        del d[i]


def dict_pop() -> None:
    d = {}
    for i in TURNS:
        d[i] = i
        d.pop(i)


def dict_popitem() -> None:
    d = dict.fromkeys(TURNS)
    for _ in TURNS:
        d.popitem()


def dict_as_queue() -> None:
    d = dict.fromkeys(TURNS)
    for i in TURNS:
        del d[next(iter(d))]
        d[i + 100] = i


def dict_update() -> None:
    d = {}
    for _ in TURNS:
        d.update(SMALL_TABLE)


def dict_copy() -> object:
    return SMALL_TABLE.copy()


def dict_copy_large() -> object:
    return TABLE.copy()


def dict_union() -> object:
    return SMALL_TABLE | SMALL_TABLE


def dict_equal() -> object:
    return TABLE.copy() == TABLE


def dict_tuple_keys() -> None:
    d = {}
    for pair in PAIRS:
        d[pair] = d.get(pair, 0) + 1


def dict_float_keys() -> None:
    d = {}
    for number in FLOATS:
        d[number] = d.get(number, 0) + 1


def dict_object_keys() -> None:
    d = {}
    for thing in THINGS:
        d[thing] = d.get(thing, 0) + 1


def dict_strided_keys() -> object:
    return {i << 16: i for i in ORDERED}


def dict_loop_keys() -> None:
    for key in TABLE:
        pass


def dict_loop_values() -> None:
    for value in TABLE.values():
        pass


def dict_loop_items() -> None:
    for key, value in TABLE.items():
        pass


def dict_loop_few_items() -> None:
    for _ in TURNS:
        for key, value in SMALL_TABLE.items():
            pass


def dict_repr() -> object:
    return repr(TABLE)


def set_display() -> object:
    return {N, 2, 3}


def set_from_list() -> object:
    return set(MANY)


def set_from_strs() -> object:
    return set(WORDS) is None


def set_of_objects() -> object:
    return set(THINGS) is None


def set_add_discard() -> None:
    s = set()
    for i in TURNS:
        s.add(i)
        s.discard(i - 3)


def set_contains() -> object:
    return N in SET


def set_pop() -> None:
    s = set(TURNS)
    for _ in TURNS:
        s.pop()


def set_copy() -> object:
    return SET.copy()


def set_union() -> object:
    return SET | OTHER_SET


def set_intersection() -> object:
    return SET & OTHER_SET


def set_difference() -> object:
    return SET - OTHER_SET


def set_symmetric_difference() -> object:
    return SET ^ OTHER_SET


def set_few_intersection() -> None:
    a, b = {1, 2, 3}, {2, 3, 4}
    for _ in TURNS:
        a & b


def set_subset() -> object:
    return SET.issubset(EQUAL_SET)


def set_loop() -> None:
    for item in SET:
        pass


def frozenset_hash() -> object:
    return hash(frozenset(FEW)) is None


def dict_key_with_float() -> object:
    return BY_PLACE[1.5, N]


def dict_key_nested() -> object:
    return BY_PLACE[(1, N), 3]
