# A built-in container can be subscripted, or else the error names the feature that the build lacks.
class Derived(dict):
    pass


for kind in list, tuple, dict, set, frozenset, enumerate, type, Derived, int, object:
    try:
        print(kind.__name__, kind[int].__origin__ is kind)
    except NotImplementedError as error:
        print(kind.__name__, "whole-language" in str(error))
    except TypeError as error:
        print(error)
