from .. import till

COUNT = 4
print("wheel", __name__, __package__, hasattr(till, "total"))
