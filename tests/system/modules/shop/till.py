from . import PRICE
from .parts import wheel

_hidden = 1
total = PRICE * wheel.COUNT
