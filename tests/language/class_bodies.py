class Base:
    def greet(self, mark="."):
        return "base" + mark

    @property
    def size(self):
        return 1


class _Derived(Base):
    """First line.

        Indented.
    Last.
    """

    __private = 1

    def __init__(self, __argument=2):
        self.zeta = self.__alpha = __argument
        self.mid, other = 1, 2

    def greet(self):
        held = lambda: self
        return super().greet(mark="!"), super().size, [super().greet() for _ in "a"], __class__.__name__

    def plain(self):
        return super().greet(), super().size


print(_Derived().greet(), _Derived().plain(), vars(_Derived()))
print(repr(_Derived.__doc__), _Derived.__firstlineno__, sorted(_Derived.__static_attributes__))
print(_Derived._Derived__private, _Derived.__module__)


class Recorder(type):
    @classmethod
    def __prepare__(cls, name, bases, **options):
        return {"injected": options}

    def __new__(cls, name, bases, namespace, **options):
        print(list(namespace))
        return super().__new__(cls, name, bases, namespace)


def enclosing(injected):
    class Watched(*[Base], metaclass=Recorder, **{"flag": 1}):
        seen = injected

        def method(self):
            return __class__

    return Watched.seen, Watched.__qualname__


print(enclosing("closure"))


def tag(name):
    print("evaluate", name)
    return lambda target: print("apply", name) or target


@tag(1)
@tag(2)
class Decorated:
    pass


print(Decorated.__firstlineno__)
