# needs: library
# Unlike `+=`, `iconcat` does not give way to the right operand.
import operator


class Items(list):
    def __radd__(self, other):
        return "reflected"


print(operator.iadd([0], Items([1])), operator.iconcat([0], Items([1])), operator.iconcat((0,), (1,)))
