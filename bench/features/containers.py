"""Lists, tuples, dicts, sets, ranges, the builtins that go through them, and the modules built on them.

A result that differs from run to run is hidden behind `is None`.
"""

# ruff: noqa: B007, B015, B018, B905, B911, F841
# mypy: ignore-errors
import collections
import heapq
import random
import sys

if sys.implementation.name != "micropython":
    import bisect
    import functools
    import itertools
    import operator

N = 37
SIZE = 100 if sys.platform == "rp2" else 2000
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
ORDERED = list(range(SIZE))
MANY = [(i * i * 37 + i * 11) % 10007 for i in ORDERED]
FLOATS = [i / 7 for i in MANY]
WORDS = [f"w{i}" for i in MANY]
PAIRS = [(i % 13, i) for i in MANY]
TABLE = dict(zip(WORDS, MANY))
SMALL_TABLE = {"a": 1, "b": 2, "c": 3}
SET = set(MANY)
OTHER_SET = set(ORDERED)
EQUAL_SET = set(MANY)
Point = collections.namedtuple("Point", ("x", "y"))


class Thing:
    def __init__(self, rank: int) -> None:
        self.rank = rank

    def __lt__(self, other: "Thing") -> bool:
        return self.rank < other.rank


POINTS = [Point(*pair) for pair in PAIRS]
ROWS = [list(pair) for pair in PAIRS]
THINGS = [Thing(i) for i in MANY]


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
    return THINGS[-1] in THINGS is None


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


def range_short_loop() -> None:
    for _ in TURNS:
        for i in range(1, 4):
            pass


def range_length() -> None:
    r = range(3, 99, 2)
    for _ in TURNS:
        len(r)


def range_index() -> None:
    r = range(3, 999, 2)
    for i in TURNS:
        r[i]


def range_contains() -> None:
    r = range(3, 99, 2)
    for i in TURNS:
        i in r


def range_reversed() -> None:
    for i in reversed(range(SIZE)):
        pass


def loop_enumerate() -> None:
    for i, item in enumerate(MANY):
        pass


def loop_enumerate_few() -> None:
    for _ in TURNS:
        for i, item in enumerate(FEW):
            pass


def loop_zip() -> None:
    for a, b in zip(MANY, WORDS):
        pass


def loop_zip_few() -> None:
    for _ in TURNS:
        for a, b in zip(FEW, FEW):
            pass


def loop_reversed() -> None:
    for item in reversed(MANY):
        pass


def loop_map() -> None:
    for item in map(abs, MANY):
        pass


def loop_map_lambda() -> None:
    for item in map(lambda i: i, MANY):
        pass


def loop_filter() -> None:
    for item in filter(None, MANY):
        pass


def iter_next() -> object:
    return next(iter(FEW))


def builtin_len() -> object:
    return len(FEW)


def builtin_min_of_two() -> object:
    return min(N, 50)


def builtin_max_large() -> object:
    return max(MANY)


def builtin_max_floats() -> object:
    return max(FLOATS)


def builtin_max_by_key() -> object:
    return max(THINGS, key=lambda thing: thing.rank) is None


def builtin_max_generator() -> object:
    return max(i for i in MANY)


def builtin_sum_few() -> object:
    return sum(FEW)


def builtin_sum_floats() -> object:
    return sum(FLOATS)


def builtin_sum_bools() -> object:
    return sum(i > 99 for i in MANY)


def builtin_sum_range() -> object:
    return sum(range(SIZE))


def builtin_sum_generator() -> object:
    return sum(i for i in MANY)


def builtin_all() -> object:
    return all(WORDS)


def builtin_any_generator() -> object:
    return any(i < 0 for i in MANY)


def builtin_isinstance() -> None:
    for i in TURNS:
        isinstance(i, int)
        isinstance(i, (str, float))


def builtin_issubclass() -> object:
    return issubclass(bool, int)


def builtin_getattr() -> None:
    thing = THINGS[0]
    for _ in TURNS:
        getattr(thing, "rank", None)


def builtin_hasattr_missing() -> None:
    thing = THINGS[0]
    for _ in TURNS:
        hasattr(thing, "other")


def builtin_setattr() -> None:
    thing, name = Thing(0), "rank"
    for i in TURNS:
        setattr(thing, name, i)


def builtin_id() -> object:
    return id(FEW) is None


def builtin_type() -> object:
    return type(N)


def builtin_callable() -> object:
    return callable(len)


def builtin_bool() -> object:
    return bool(N)


def deque_queue() -> None:
    q = collections.deque((), 200)
    for i in TURNS:
        q.append(i)
        q.popleft()


def deque_bounded() -> None:
    q = collections.deque((), 8)
    for i in TURNS:
        q.append(i)


def deque_loop() -> None:
    for item in collections.deque(MANY, SIZE):
        pass


def deque_index() -> None:
    q = collections.deque(FEW, 8)
    for _ in TURNS:
        q[0]


def deque_rotate() -> None:
    q = collections.deque(FEW, 8)
    for _ in TURNS:
        q.rotate(2)


def deque_rotate_far() -> object:
    return collections.deque(MANY).rotate(SIZE // 3)


def named_tuple_create() -> object:
    return Point(N, 2)


def named_tuple_field() -> None:
    p = Point(1, 2)
    for _ in TURNS:
        p.x + p.y


def named_tuple_unpack() -> None:
    p = Point(1, 2)
    for _ in TURNS:
        x, y = p


def named_tuple_replace() -> None:
    p = Point(1, 2)
    for i in TURNS:
        p._replace(x=i)


def default_dict_create() -> object:
    return collections.defaultdict(list)


def default_dict_count() -> None:
    d = collections.defaultdict(int)
    for i in TURNS:
        d[i & 7] += 1


def default_dict_group() -> None:
    d = collections.defaultdict(list)
    for i in TURNS:
        d[i].append(i)


def counter_create() -> object:
    return collections.Counter(WORDS)


def counter_increment() -> None:
    c = collections.Counter()
    for i in TURNS:
        c[i & 31] += 1


def counter_most_common() -> object:
    return collections.Counter(MANY).most_common(3)


def counter_add() -> None:
    c = collections.Counter(FEW)
    for _ in TURNS:
        c + c


def ordered_dict_create() -> object:
    return collections.OrderedDict(PAIRS)


def ordered_dict_as_cache() -> None:
    d = collections.OrderedDict.fromkeys(FEW)
    for i in TURNS:
        d[i] = i
        d.move_to_end(i)
        d.popitem(last=False)
        d[-i] = i


def ordered_dict_pop() -> None:
    d = collections.OrderedDict()
    for i in TURNS:
        d[i] = i
        d.pop(i)


def heap_ints() -> None:
    heap = []
    for i in MANY:
        heapq.heappush(heap, i)
    while heap:
        heapq.heappop(heap)


def heap_tuples() -> None:
    heap = []
    for pair in PAIRS:
        heapq.heappush(heap, pair)
    while heap:
        heapq.heappop(heap)


def heap_heapify() -> object:
    return heapq.heapify(MANY[:])


def heap_nsmallest() -> object:
    return heapq.nsmallest(10, MANY)


def heap_merge() -> object:
    return list(heapq.merge(ORDERED, ORDERED))


def bisect_search() -> object:
    return bisect.bisect_left(ORDERED, N)


def bisect_insort() -> None:
    a = []
    for i in TURNS:
        bisect.insort(a, i * 37 % 101)


def functools_cache_hit() -> None:
    f = functools.cache(abs)
    for i in MANY:
        f(i & 7)


def functools_lru_hit() -> None:
    f = functools.lru_cache(16)(max)
    for i in MANY:
        f(i & 7, 1)


def functools_lru_miss() -> None:
    f = functools.lru_cache(16)(abs)
    for i in MANY:
        f(i)


def functools_partial_create() -> object:
    return functools.partial(max, N) is None


def functools_partial_call() -> None:
    f = functools.partial(max, 1)
    for i in TURNS:
        f(i)


def functools_reduce() -> object:
    return functools.reduce(operator.add, MANY)


def functools_cmp_to_key() -> object:
    return sorted(MANY, key=functools.cmp_to_key(lambda a, b: a - b))


def operator_itemgetter() -> object:
    return list(map(operator.itemgetter(1), PAIRS))


def operator_attrgetter() -> object:
    return list(map(operator.attrgetter("rank"), THINGS)) is None


def operator_methodcaller() -> object:
    return list(map(operator.methodcaller("upper"), WORDS))


def operator_mul() -> object:
    return sum(map(operator.mul, FLOATS, FLOATS)) is None


def itertools_accumulate() -> object:
    return list(itertools.accumulate(MANY))


def itertools_batched() -> object:
    return list(itertools.batched(MANY, 4, strict=False))


def itertools_chain() -> object:
    return list(itertools.chain(MANY, WORDS))


def itertools_combinations() -> object:
    return list(itertools.combinations(range(10), 3))


def itertools_compress() -> object:
    return list(itertools.compress(MANY, MANY))


def itertools_count_islice() -> object:
    return list(itertools.islice(itertools.count(), SIZE))


def itertools_cycle() -> object:
    return list(itertools.islice(itertools.cycle(FEW), SIZE))


def itertools_groupby() -> None:
    for key, group in itertools.groupby(ORDERED, lambda i: i // 4):
        list(group)


def itertools_pairwise() -> object:
    return list(itertools.pairwise(MANY))


def itertools_permutations() -> object:
    return list(itertools.permutations(FEW))


def itertools_product() -> object:
    return list(itertools.product(FEW, repeat=3))


def itertools_repeat() -> None:
    for _ in itertools.repeat(None, SIZE):
        pass


def itertools_starmap() -> object:
    return list(itertools.starmap(max, PAIRS))


def itertools_takewhile() -> object:
    return list(itertools.takewhile(lambda i: i >= 0, MANY))


def itertools_tee() -> object:
    return list(zip(*itertools.tee(MANY)))


def itertools_zip_longest() -> object:
    return list(itertools.zip_longest(MANY, FEW))


def random_random() -> object:
    return random.random() is None


def random_randint() -> object:
    return random.randint(1, 6) is None


def random_randrange() -> object:
    return random.randrange(100) is None


def random_choice() -> object:
    return random.choice(FEW) is None


def random_uniform() -> object:
    return random.uniform(1.0, 2.0) is None


def random_gauss() -> object:
    return random.gauss(0.0, 1.0) is None


def random_shuffle() -> object:
    return random.shuffle(MANY[:]) is None


def random_sample() -> object:
    return random.sample(MANY, 50) is None


def random_choices() -> object:
    return random.choices(FEW, FEW, k=100) is None
