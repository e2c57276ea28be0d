"""A package."""

__all__ = ["PRICE", "till"]
PRICE = 3
print("shop", __name__, __package__)
