# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from collections import Counter, defaultdict

groups = defaultdict(list, a=[0])
groups["b"].append(1)
print(groups, groups.get("z"), groups.copy(), groups | {"c": 1}, {"c": 1} | groups, defaultdict())
attempt(lambda: defaultdict()[1, 2])
attempt(lambda: defaultdict(1))

letters, other = Counter("abracadabra"), Counter(a=1, z=2, b=-1)
print(letters, letters["z"], letters.most_common(2), letters.total(), list(other.elements()), Counter())
print(letters + other, letters - other, letters | other, letters & other, +other, -other)
print(Counter(a=1) == Counter(a=1, b=0), Counter("a") < letters, letters >= other, letters == dict(letters))
letters.update({"a": 2}, q=1)
letters.subtract("rrr")
del letters["missing"]
print(letters)
letters -= other
print(letters)
