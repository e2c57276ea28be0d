"""Methods, instances and attributes, and making and changing classes."""

# ruff: noqa: ANN202, ANN204, B009, B018
# mypy: ignore-errors
import sys

N = 37
TURNS = range(100)


class Base:
    limit = 10
    made = 0

    def __init__(self, x: object = 1, y: object = 2) -> None:
        self.x, self.y = x, y

    def method(self, a: object = 0) -> object:
        return a

    @classmethod
    def of_class(cls, a: object) -> object:
        return a

    @staticmethod
    def static(a: object) -> object:
        return a

    @property
    def size(self) -> object:
        return self.x

    @size.setter
    def size(self, value: object) -> object:
        self.x = value


class Derived(Base):
    def __init__(self, x: object = 1, y: object = 2) -> None:
        super().__init__(x, y)

    def method(self, a: object = 0) -> object:
        return super().method(a)


class Slotted:
    __slots__ = ("x", "y")

    def __init__(self, x: object, y: object) -> None:
        self.x, self.y = x, y


class Fresh:
    def __new__(cls, x: object) -> object:
        return super().__new__(cls)


class Unrelated:
    pass


class Proxy:
    def __getattr__(self, name: object) -> object:
        return name


class Guarded:
    def __setattr__(self, name: object, value: object) -> None:
        object.__setattr__(self, name, value)


class Field:
    def __get__(self, instance: object, owner: object) -> object:
        return 1

    def __set__(self, instance: object, value: object) -> None:
        pass


class Described:
    field = Field()


class Changing:
    def method(self) -> object:
        return 1


BASE, DERIVED = Base(), Derived()
SLOTTED = Slotted(1, 2)
PROXY, GUARDED, DESCRIBED, CHANGING = Proxy(), Guarded(), Described(), Changing()
BOUND = BASE.method
VARIED = [type(f"Kind{i}", (Base,), {"method": lambda self: 1})() for i in range(20)] * 5


def call_method() -> object:
    return BASE.method(1)


def call_method_keyword() -> object:
    return BASE.method(a=1)


def call_method_star() -> object:
    return BASE.method(*(N,))


def call_bound_method() -> object:
    return BOUND(1)


def call_through_class() -> object:
    return Base.method(BASE, 1)


def call_classmethod() -> object:
    return Base.of_class(1)


def call_classmethod_of_instance() -> object:
    return BASE.of_class(1)


def call_staticmethod() -> object:
    return Base.static(1)


def call_super() -> object:
    return DERIVED.method(1)


def call_many_classes() -> None:
    for each in VARIED:
        each.method()


def make_bound_method() -> object:
    return BASE.method is None


def instance_plain() -> object:
    return Changing() is None


def instance_init() -> object:
    return Base(1, 2) is None


def instance_keywords() -> object:
    return Base(y=1, x=2) is None


def instance_super_init() -> object:
    return Derived(1, 2) is None


def instance_slots() -> object:
    return Slotted(1, 2) is None


def instance_new() -> object:
    return Fresh(1) is None


def instance_vars() -> object:
    return vars(Base())


def attribute_property() -> object:
    return BASE.size


def attribute_property_set() -> None:
    for _ in TURNS:
        BASE.size = 1


def attribute_slot() -> object:
    return SLOTTED.x


def attribute_descriptor() -> object:
    return DESCRIBED.field


def attribute_of_class() -> object:
    return Base.limit


def attribute_of_class_by_instance() -> object:
    return DERIVED.limit


def attribute_of_class_set() -> None:
    for _ in TURNS:
        Base.made += 1


def attribute_of_module() -> object:
    return sys.maxsize is None


def attribute_many_classes() -> None:
    for each in VARIED:
        each.x


def attribute_dunder_getattr() -> object:
    return PROXY.missing


def attribute_dunder_setattr() -> None:
    for i in TURNS:
        GUARDED.x = i


def attribute_delete() -> None:
    each = Base()
    for i in TURNS:
        each.z = i
        del each.z


def attribute_delete_from_dict() -> None:
    each = Base()
    vars(each)
    for i in TURNS:
        each.z = i
        del each.z


def attribute_class_name() -> object:
    return BASE.__class__.__name__


def getattr_present() -> object:
    return getattr(BASE, "x")


def getattr_method() -> object:
    return getattr(BASE, "method")(1)


def getattr_built_name() -> object:
    return getattr(BASE, "method"[: N - 34] + "hod") is None


def getattr_default() -> object:
    return getattr(BASE, "missing", None)


def hasattr_present() -> object:
    return hasattr(BASE, "x")


def hasattr_missing() -> object:
    return hasattr(BASE, "missing")


def setattr_present() -> object:
    return setattr(BASE, "y", 2)


def class_create() -> None:
    class Made:
        limit = 1

        def __init__(self):
            pass

        def method(self):
            pass


def class_derive() -> object:
    class Made(Derived):
        def method(self):
            return super().method()


def class_replace_method() -> None:
    for _ in TURNS:
        Changing.method = lambda self: 1
        CHANGING.method()
        BASE.method(BASE.x)


def class_add_and_delete() -> None:
    Changing.extra = 1
    del Changing.extra


def isinstance_exact() -> object:
    return isinstance(BASE, Base)


def isinstance_derived() -> object:
    return isinstance(DERIVED, Base)


def isinstance_false() -> object:
    return isinstance(BASE, Unrelated)


def isinstance_builtin() -> object:
    return isinstance(N, int)


def isinstance_tuple() -> object:
    return isinstance(N, (str, float, int))


def issubclass_derived() -> object:
    return issubclass(Derived, Base)


def type_of() -> object:
    return type(BASE) is Base
