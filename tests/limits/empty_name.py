# The caches must not take the empty name for one of their own keys.
from operator import attrgetter


class Called:
    def __init__(self):
        self.made = True


class Asked(Called):
    pass


setattr(Called, "", 5)
nameless = attrgetter("")
for _ in range(3):
    print(Called().made, nameless(Called))
    print(nameless(Asked), Asked().made)
