def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


odd, small = {1, 3, 5}, frozenset([1, 2, 3])
print(odd | small, small | odd, odd & small, odd - small, odd ^ small, set(), frozenset())
print(odd.union([7], [9]), odd.intersection([1, 3], [3]), odd.difference([1], {3: 0}), odd.symmetric_difference([1, 1]))
print(odd <= odd, odd < odd, odd > {1}, odd == frozenset(odd), odd.issubset(range(6)), odd.issuperset([1, 2]))
print(odd.isdisjoint([2, 4]), {1, 2, 3} in {small}, hash(small) == hash(frozenset([3, 2, 1.0])), frozenset(small) is small)
odd.add(7)
odd.discard(8)
odd.remove(1)
odd |= {9}
odd -= {3}
odd ^= {5, 6}
odd &= set(range(9))
print(odd, odd.pop(), odd)
mixed = {1, "a"}
mixed.update([(1, 2), None, 1.0, 2.5])
print(len(mixed), 1 in mixed, "a" in mixed, (1.0, 2) in mixed, 2.5 in mixed, True in mixed)


class Tags(set):
    pass


def grow():
    for item in odd:
        odd.add(item + 100)


print(Tags([1]), Tags(), Tags([1]) | {2})
for action in (lambda: set().pop(), lambda: odd.remove(0), lambda: {[]}, lambda: odd | [1], lambda: odd < [1], grow):
    attempt(action)
