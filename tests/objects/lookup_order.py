"""A data descriptor, the instance, a non-data descriptor, the class value, and then __getattr__."""


class NonData:
    def __get__(self, instance, owner=None):
        return "non-data", instance is None, owner.__name__


class Data(NonData):
    def __set__(self, instance, value):
        print("set", value)


class DeleteOnly(NonData):
    def __delete__(self, instance):
        print("deleted")


class SetOnly:
    def __set__(self, instance, value):
        print("set only", value)


class Thing:
    data, non_data, delete_only, set_only, plain = Data(), NonData(), DeleteOnly(), SetOnly(), "class"

    @property
    def broken(self):
        raise AttributeError("from the getter")

    def __getattr__(self, name):
        return "fallback " + name


NAMES = "data", "non_data", "delete_only", "plain", "broken", "missing"
thing = Thing()
print([getattr(thing, name) for name in NAMES], type(thing.set_only).__name__)
thing.__dict__.update(dict.fromkeys(NAMES, "own"), set_only="own")
print([getattr(thing, name) for name in NAMES], thing.set_only)
thing.data = 1
thing.set_only = 2
del thing.delete_only
for action in (lambda: setattr(thing, "delete_only", 1), lambda: delattr(thing, "data"), lambda: delattr(thing, "nothing")):
    try:
        action()
    except AttributeError as error:
        print(error)
print(Thing.data, Thing.non_data)


class Watched:
    def __getattribute__(self, name):
        print("get", name)
        return super().__getattribute__(name)

    def __setattr__(self, name, value):
        object.__setattr__(self, name, value * 2)

    def __delattr__(self, name):
        print("keep", name)

    def __len__(self):
        return 3


watched = Watched()
watched.x = 4
del watched.x
print(watched.x, len(watched), hasattr(watched, "y"))


class Meta(type):
    label = property(lambda cls: "metaclass")
    hidden = "metaclass"
    only = "metaclass"

    def __getattr__(cls, name):
        return name.upper()


class Labelled(metaclass=Meta):
    label = hidden = "class"


print(Labelled.label, Labelled().label, Labelled.hidden, Labelled.only, hasattr(Labelled(), "only"), Labelled.other)


class Unwilling:
    @property
    def __eq__(self):
        raise AttributeError


print(Unwilling() == Unwilling())
