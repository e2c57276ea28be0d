"""`anthill -m unittest NAME ...`"""

from .runner import main

main(module=None)
