# needs: whole-language
print("{0.imag} {1[0]} {1[key][1]} {1[:]}".format(2, {0: "a", "key": "xy", ":": 3}))


class Missing(dict):
    def __missing__(self, key):
        return key.upper()


print("{a}{b}".format_map(Missing(a=1)))
try:
    "{}".format_map({})
except ValueError as error:
    print(error)
