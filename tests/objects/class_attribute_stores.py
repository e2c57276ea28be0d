# Storing in a class is planned for its metaclass, which may change.
class Meta(type):
    pass


class Device(metaclass=Meta):
    count = 0


class Sensor(Device):
    pass


def store(owner, value):
    for _ in range(3):
        owner.count = value
    return Device.count, Sensor.count, Sensor().count, getattr(Sensor(), "count"), hasattr(Sensor(), "count")


print(store(Device, 1), store(Sensor, 2), store(Sensor, property(lambda self: "property"))[2:], store(Sensor, 3))
Meta.count = property(lambda cls: "read", lambda cls, value: print("written", value))
print(store(Device, 4))
del Meta.count
Meta.__setattr__ = lambda cls, name, value: print("hook", name, value)
print(store(Device, 5))
del Meta.__setattr__
print(store(Device, 6))
for _ in range(2):
    try:
        store(int, 1)
    except TypeError as error:
        print(error)
