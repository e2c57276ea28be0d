"""The modules `collections`, `heapq`, `bisect` and `random`."""

# ruff: noqa: B007
# mypy: ignore-errors
import collections
import heapq
import random
import sys

from _samples import FEW, MANY, ORDERED, PAIRS, SIZE, TURNS, WORDS, N, Point

if sys.implementation.name != "micropython":
    import bisect

POINT, BY_POINT = Point(1, 2), {Point(1, 2): 0}
ORDERED_TABLE, EQUAL_TABLE = collections.OrderedDict(PAIRS), collections.OrderedDict(PAIRS)
QUEUE = collections.deque(TURNS, 100)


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


def ordered_dict_empty() -> object:
    return collections.OrderedDict()


def ordered_dict_from_pairs() -> object:
    return len(collections.OrderedDict(PAIRS))


def ordered_dict_equal() -> object:
    return ORDERED_TABLE == EQUAL_TABLE


def ordered_dict_copy() -> object:
    return len(ORDERED_TABLE.copy())


def named_tuple_key() -> object:
    return BY_POINT[POINT]


def deque_to_list() -> object:
    return list(QUEUE)
