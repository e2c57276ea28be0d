# needs: whole-language
print(list[int], dict[str, int], set[int], range(5).count(1), range(5).count(1.0), range(-(10**20), 10**20, 10**19).index(0))
try:
    range(3).index(3)
except ValueError as error:
    print(error)
