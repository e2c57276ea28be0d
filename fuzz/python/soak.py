"""Keeps making names, strings, classes and code, and prints how much more memory the last round kept than the second.

`anthill soak.py ROUNDS TURNS`
"""

import gc
import re
import struct
import sys
from typing import Any

ROUNDS, TURNS = map(int, sys.argv[1:])
allocated = vars(gc)["mem_alloc"]
# The default firmware lacks it.
weakref = __import__("weakref") if sys.platform != "rp2" else None


class Lasting:
    pass


def turn(n: int) -> None:
    """Each line feeds some table or cache with a key that it has never seen."""
    made: Any = type(f"Class{n}", (Lasting,), {f"method{n}": lambda self: n, "__del__": lambda self: None})
    for thing in made(), Lasting():
        setattr(thing, f"attribute{n}", id(thing))
        assert not hasattr(thing, f"missing{n}")
        assert not weakref or weakref.ref(thing)() is thing
    setattr(Lasting, f"passing{n}", n)
    delattr(Lasting, f"passing{n}")
    variables = {"thing": made()}
    exec(f"def function{n}(argument{n}): return thing.method{n}()\nresult = function{n}(argument{n}=1)", variables)
    assert variables["result"] == n and (f"é{n}" * 40)[100] and sys.intern(f"text {n}")
    assert struct.calcsize(f"{n}x") == n and re.match(f"a{n}|", "")
    try:
        __import__(f"module{n}")
    except ImportError:
        pass


sizes = []
for start in range(10_000, 10_000 + ROUNDS * TURNS, TURNS):
    for n in range(start, start + TURNS):
        turn(n)
    # The first runs the finalizers, and the second frees their objects.
    gc.collect()
    gc.collect()
    sizes.append(allocated())
print(sizes[-1] - sizes[1])
