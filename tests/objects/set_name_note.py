# needs: whole-language
"""An error from __set_name__ says which attribute it came from."""


class Failing:
    def __set_name__(self, owner, name):
        raise ValueError(name)


try:
    type("Owner", (), {"field": Failing()})
except ValueError as error:
    print(error.__notes__[0].split(" instance ")[1])
