"""An owner is finalized before what it owns, whichever was made first."""

import gc


class Part:
    def __init__(self, name, owned=None):
        self.name, self.owned = name, Part(owned) if type(owned) is str else owned

    def __del__(self):
        print(self.name)


Part("outer", Part("middle", Part("inner")))
gc.collect()
Part("maker", "made")
gc.collect()
