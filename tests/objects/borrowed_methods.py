# A method of a built-in type does the same under any name.
class Contrary:
    __eq__ = object.__lt__
    __hash__ = object.__init__
    __lt__ = object.__eq__


class Plain:
    __hash__ = object.__hash__
    __init__ = object.__init__


one = Contrary()
print(one < one, one in [one], Plain() in {Plain()})
for action in (lambda: {one}), (lambda: Plain(1)):
    try:
        action()
    except TypeError as error:
        print(error)


class Appending(list):
    __call__ = list.append


class Mistaken:
    __call__ = list.append


items = Appending()
for callee in items, items, Mistaken(), Mistaken():
    try:
        print(callee(1), items)
    except TypeError as error:
        print(error)
