# needs: library
# Neither a match nor a union is a sequence, though both can be subscripted.
import re

match = re.match("(a)", "a")
print(match[0], match[1])
for subject in match, int | str:
    for action in iter, list, reversed, lambda subject: "a" in subject:
        try:
            print(action(subject))
        except TypeError as error:
            print(error)
