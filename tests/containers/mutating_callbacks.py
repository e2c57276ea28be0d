# needs: whole-language
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from collections import deque


class Wrecker:
    """Empties a container whenever it is compared, shown or used as an index."""

    def __init__(self, victim):
        self.victim = victim

    def __eq__(self, other):
        self.victim.clear()
        return False

    def __hash__(self):
        return 1

    def __index__(self):
        self.victim.clear()
        return 1

    def __repr__(self):
        self.victim.clear()
        return "wrecker"


def wrecked(make):
    container = make([0, 2, 3])
    wrecker = Wrecker(container)
    if make is dict.fromkeys:
        container[wrecker] = None
    elif make is set:
        container.add(wrecker)
    else:
        container.insert(1, wrecker)
    return container


for make in list, deque, set, dict.fromkeys:
    attempt(lambda: 1 in wrecked(make))
    attempt(lambda: repr(wrecked(make)))
    attempt(lambda: wrecked(make) == wrecked(make))
for make in list, deque:
    attempt(lambda: wrecked(make).count(3))
    attempt(lambda: wrecked(make).remove(3))
    attempt(lambda: (items := wrecked(make))[Wrecker(items)])
    attempt(lambda: (items := wrecked(make)).insert(Wrecker(items), 5) or items)
attempt(lambda: (items := wrecked(list))[Wrecker(items) :])
attempt(lambda: (items := wrecked(list)) * Wrecker(items))
attempt(lambda: (items := wrecked(set)).add(1) or items)
attempt(lambda: (items := wrecked(dict.fromkeys)).setdefault(1, 5) and items)
