class Moved:
    pass


Moved.__doc__ = "text"
print(Moved.__firstlineno__)
for module in "here", "there":
    Moved.__module__ = module
    print(Moved.__module__, hasattr(Moved, "__firstlineno__"))
