"""Binary data in memory, by the names of its fields.

Buffers move, and a PC's addresses are neither safe nor 32 bits wide. So `addressof` notes each buffer that it is asked
about, and an address within one of those is used through the buffer, with its bounds checked. On a chip the address is
the real one, which the buffer then keeps, and any other is raw memory. On a PC it is made up, and any other is refused.
"""

from __future__ import annotations

from _uctypes import HAS_ADDRESSES, Memory, copy_from, owner, pin, watch  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LITTLE_ENDIAN, BIG_ENDIAN, NATIVE = range(3)
# The type is the top four bits of a signed int of 31.
BFUINT8, BFINT8, BFUINT16, BFINT16, BFUINT32, BFINT32, FLOAT32, FLOAT64 = range(-8 << 27, 0, 1 << 27)
UINT8, INT8, UINT16, INT16, UINT32, INT32, UINT64, INT64 = range(0, 8 << 27, 1 << 27)
VOID, USHORT, SHORT, UINT, INT = UINT8, UINT16, INT16, UINT32, INT32
ULONG, LONG, ULONGLONG, LONGLONG = UINT32, INT32, UINT64, INT64
PTR, ARRAY = 1 << 29, -2 << 29
BF_POS, BF_LEN = 17, 22

_OFFSET = (1 << 27) - 1
_AGGREGATE_OFFSET = (1 << 29) - 1
_SCALAR_SIZES = b"\1\1\2\2\4\4\10\10\1\1\2\2\4\4\4\10"
_POINTER_SIZE = 4

# For the id of each buffer: its address, its size and a weak reference to it.
_known: dict[int, tuple[int, int, Any]] = {}
_forget_at = 8
_unused_address = 0x2000_0000


def _bytes_of(buffer: Any) -> memoryview:
    return memoryview(buffer.encode() if isinstance(buffer, str) else buffer).cast("B")


def addressof(obj: Any, /) -> Any:
    global _forget_at, _unused_address
    if isinstance(obj, struct):
        return obj.__parts__()[0]
    buffer, offset = owner(obj)
    size = len(_bytes_of(buffer))
    address, known_size, reference = _known.get(id(buffer), (0, 0, None))
    if HAS_ADDRESSES:
        address = pin(buffer)
    elif reference is None or known_size < size:
        address = _unused_address
        _unused_address += size + 31 & -16
    _known[id(buffer)] = address, size, reference or watch(buffer)
    if len(_known) > _forget_at:
        for key in [key for key, entry in _known.items() if entry[2]() is None]:
            del _known[key]
        _forget_at = 2 * len(_known) + 8
        _unused_address = max([start + length for start, length, _ in _known.values()]) + 31 & -16
    return address + offset


def _view(address: int, size: int) -> memoryview | None:
    """As much as there is of those bytes, if they start in a buffer."""
    for start, length, reference in _known.values():
        buffer = reference()
        if start <= address <= start + length and buffer is not None:
            return _bytes_of(buffer)[address - start : address - start + size]
    return None


def bytearray_at(addr: int, size: int, /) -> Any:
    if size < 0:
        raise ValueError("negative size")
    view = _view(addr, size)
    if view is None:
        return struct(addr, (ARRAY, UINT8 | size))
    if len(view) < size:
        raise IndexError("the bytes go past the end of the buffer")
    return view


def bytes_at(addr: int, size: int, /) -> bytes:
    found = bytearray_at(addr, size)
    if type(found) is not struct:
        return bytes(found)
    return copy_from(addr, size) if HAS_ADDRESSES else bytes(found[:])


def _kind(descriptor: Any) -> Any:
    """`ARRAY`, `PTR`, or zero for a nested struct."""
    if isinstance(descriptor, tuple) and len(descriptor) > 1:
        kind = descriptor[0] & ~_AGGREGATE_OFFSET
        if kind in (0, PTR, ARRAY) and len(descriptor) <= 2 + (kind == ARRAY):
            return kind
    raise TypeError("syntax error in uctypes descriptor")


def _measure(descriptor: Any, layout: int) -> tuple[int, int]:
    """The size of an aggregate, and that of the largest scalar in it."""
    if isinstance(descriptor, dict):
        end, largest = 0, 1
        for field in descriptor.values():
            if isinstance(field, int):
                size = alignment = _SCALAR_SIZES[field >> 27 & 15]
                size += field & (0x1FFFF if field < FLOAT32 else _OFFSET)
            else:
                _kind(field)
                size, alignment = _measure(field, layout)
                size += field[0] & _AGGREGATE_OFFSET
            end, largest = max(end, size), max(largest, alignment)
        return end + largest - 1 & -largest if layout == NATIVE else end, largest
    if isinstance(descriptor, int):
        raise TypeError("can't unambiguously get sizeof scalar")
    if (kind := _kind(descriptor)) == ARRAY:
        item = descriptor[-1]
        size, alignment = _measure({"": item & ~_OFFSET} if isinstance(item, int) else item, layout)
        return size * (descriptor[1] & _OFFSET), alignment
    return (_POINTER_SIZE, _POINTER_SIZE) if kind else _measure(descriptor[1], layout)


def sizeof(obj: Any, layout_type: int = NATIVE, /) -> int:
    if isinstance(obj, (bytearray, memoryview)):
        return len(obj)
    if isinstance(obj, struct):
        _, obj, layout_type = obj.__parts__()
    return _measure(obj, layout_type)[0]


def _member(parent: struct, descriptor: Any) -> Any:
    """A field that is not a scalar."""
    address, _, layout = parent.__parts__()
    kind = _kind(descriptor)
    address += descriptor[0] & _AGGREGATE_OFFSET
    if kind == ARRAY and len(descriptor) == 2 and descriptor[1] >> 27 == UINT8:
        return bytearray_at(address, descriptor[1])
    return struct(address, descriptor if kind else descriptor[1], layout)


class struct(Memory):  # type: ignore[misc]
    __slots__ = ()

    def __init__(self, addr: int, descriptor: Any, layout_type: int = NATIVE, /) -> None:
        addr &= 0xFFFF_FFFF
        if (view := _view(addr, _OFFSET)) is not None:
            try:
                view = view[: sizeof(descriptor, layout_type)]
            except TypeError:
                pass  # A bad field is reported if it is used.
        super().__init__(addr, descriptor, layout_type, view)

    def __repr__(self) -> str:
        address, descriptor, _ = self.__parts__()
        kind = "STRUCT" if isinstance(descriptor, dict) else "ARRAY" if _kind(descriptor) == ARRAY else "PTR"
        return f"<struct {kind} {address:x}>"

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> Any:
        descriptor = self.__parts__()[1]
        if isinstance(descriptor, dict) or descriptor[0] >= 0:
            raise TypeError("only an array has a length")
        return descriptor[1] & _OFFSET

    def __int__(self) -> Any:
        address, descriptor, _ = self.__parts__()
        if isinstance(descriptor, dict) or descriptor[0] < 0:
            raise TypeError("only a pointer can be converted to int")
        return int.from_bytes(bytes_at(address, _POINTER_SIZE), "little")

    def __getitem__(self, index: Any, *value: Any) -> Any:
        address, descriptor, layout = self.__parts__()
        if isinstance(descriptor, dict):
            raise TypeError("struct: can't index")
        item = descriptor[-1]
        is_scalar = isinstance(item, int)
        size = _SCALAR_SIZES[item >> 27 & 15] if is_scalar else sizeof(item, layout)
        if descriptor[0] >= 0:
            target = (ARRAY, item | 1) if is_scalar else (ARRAY, 1, item)
            return struct(int(self) + index * size, target, layout).__getitem__(0, *value)
        indices = range(descriptor[1] & _OFFSET)
        if isinstance(index, slice):
            if value and len(value[0]) != len(indices[index]):
                raise ValueError("a slice of an array cannot change its length")
            items = [self.__getitem__(at, *[new[count] for new in value]) for count, at in enumerate(indices[index])]
            return bytearray(items) if item >> 27 == 0 and not value else items
        if index not in indices:
            raise IndexError("struct: index out of range")
        if is_scalar:
            return self.__scalar__(item & ~_OFFSET | index * size, *value)
        if value:
            raise TypeError("only a scalar field can be assigned")
        return struct(address + index * size, item, layout)

    __setitem__ = __getitem__

    def __delitem__(self, index: Any) -> None:
        raise TypeError("struct: can't delete an item")
