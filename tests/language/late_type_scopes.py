# needs: whole-language
# Bounds and aliases see a class as it is when they are first asked for.
Gone = "global"


class Holder:
    Kind = Gone = int

    def method[T: Kind](self): ...

    type Late = Kind
    type Early = Kind
    type Deleted = Gone
    seen = Early.__value__


Holder.Kind = float
del Holder.Gone
print(Holder.method.__type_params__[0].__bound__, Holder.Late.__value__, Holder.Early.__value__, Holder.seen)
print(Holder.Deleted.__value__, "__classdictcell__" in Holder.__dict__)
try:
    type("Wrong", (), {"__classdictcell__": 1})
except TypeError as error:
    print(error)
