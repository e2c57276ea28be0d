# anthill only: CPython hands out the real dict, and can crash once that has been changed
# The caches point into a class's namespace, so no program may get hold of it.
class Thief:
    def __eq__(self, namespace):
        namespace.pop("x")

    __ror__ = __gt__ = __eq__


class Victim:
    x = 1


def rob(victim, theft):
    for _ in range(3):
        print(victim.x.real, end=" ")
    theft(vars(Victim), Thief())
    print(victim.x.real)


for theft in lambda a, b: a == b, lambda a, b: a < b, lambda a, b: a | b:
    rob(Victim(), theft)
