# needs: whole-language
table = {"a": 1, "b": [2]}
keys, values, items = table.keys(), table.values(), table.items()
table["c"] = 3
print(list(reversed(table)), list(reversed(values)), list(reversed(items)), keys.mapping)
print(keys & ["a", "z"], sorted(keys | "z"), keys - "ab", sorted({"a", "z"} ^ keys), ["z", "a"] - keys)
print(items & {("a", 1)}, items ^ {"b": [2], "c": 3}.items(), keys.isdisjoint("xy"))
