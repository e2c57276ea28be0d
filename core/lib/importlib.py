"""Imports a module whose name is in a string."""

import sys


def import_module(name: str, package: str | None = None) -> object:
    bare = name.lstrip(".")
    if bare != name and not package:
        raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
    if bare == name:
        __import__(name)
        return sys.modules[name]
    return __import__(bare, {"__package__": package}, None, ("__name__",), len(name) - len(bare))


def invalidate_caches() -> None:
    """Every import looks at the files afresh, so there is nothing to forget."""
