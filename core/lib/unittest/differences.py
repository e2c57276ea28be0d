"""Says how two values differ."""

from __future__ import annotations

from .assertions import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_WIDTH = 80
# Lines that have this much in common are shown together, with marks under what changed.
_SIMILAR = 0.75
# Comparing takes quadratic time, so more pairs of items than this are simply shown as replaced.
_MOST_PAIRS = 40_000


def explain(kind: Any, first: Any, second: Any) -> tuple[str, str]:
    """A summary, and details that are left out if they are long."""
    if kind is set or kind is frozenset:
        lines = []
        for has, lacks, extra in ("first", "second", first - second), ("second", "first", second - first):
            if extra:
                lines += [f"Items in the {has} set but not the {lacks}:", *map(repr, extra)]
        return "\n".join(lines), ""
    if kind == "counts":
        both = first + second
        counts = [
            (first.count(item), second.count(item), item) for at, item in enumerate(both) if both.index(item) == at
        ]
        lines = [f"First has {a}, Second has {b}:  {item!r}" for a, b, item in counts if a != b]
        return "Element counts were not equal:\n", "\n".join(lines)
    summary = _unequal(first, second)
    if kind is str:
        end = "\n" if any(text and text[-1] != "\n" for text in (first, second)) else ""
        old, new = [(text and text + end).splitlines(True) for text in (first, second)]
        return summary, "\n" + "".join(_compare(old, new))
    if kind not in (list, tuple, "sequence", dict):
        return summary, ""
    if kind is not dict:
        summary = _sequences(getattr(kind, "__name__", kind), first, second, summary)
    return summary, "\n" + "\n".join(_compare(_layout(first).split("\n"), _layout(second).split("\n")))


def _elide(text: str, head: int, tail: int) -> str:
    hidden = len(text) - head - tail
    return f"{text[:head]}[{hidden} chars]{text[len(text) - tail :]}" if hidden > 12 else text


def _shorten(first: Any, second: Any) -> list[str]:
    texts = [show(first), show(second)]
    longest = max(map(len, texts))
    if longest <= _WIDTH:
        return texts
    shared = next((at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts)))
    room = _WIDTH - (longest - shared + 17)
    start = _elide(texts[0][:shared], 5, max(room, 5))
    return [start + (text[shared:] if room > 5 else _elide(text[shared:], 41, 5)) for text in texts]


def _unequal(first: Any, second: Any) -> str:
    return " != ".join(_shorten(first, second))


def _sequences(noun: str, first: Any, second: Any, summary: str) -> str:
    text = f"{noun.capitalize()}s differ: {summary}\n"
    for at, (a, b) in enumerate(zip(first, second, strict=False)):
        if a != b:
            text += "\nFirst differing element {}:\n{}\n{}\n".format(at, *_shorten(a, b))
            break
    for which, longer, count in ("First", first, len(second)), ("Second", second, len(first)):
        if len(longer) > count:
            text += f"\n{which} {noun} contains {len(longer) - count} additional elements.\n"
            text += f"First extra element {count}:\n{show(longer[count])}\n"
    return text


def _layout(value: Any, indent: int = 0, after: int = 0) -> str:
    """Like `repr`, with dicts in order of their keys, and an item to a line where one line is too short."""
    if type(value) not in (list, tuple, dict) or not value or indent > _WIDTH:
        return show(value)
    if type(value) is dict:
        try:
            keys = sorted(value)
        except TypeError:
            keys = list(value)
        opening, closing, items = "{", "}", [(show(key) + ": ", value[key]) for key in keys]
    else:
        opening, closing = "[]" if type(value) is list else ("(", ",)" if len(value) == 1 else ")")
        items = [("", item) for item in value]
    if len(show(value)) <= _WIDTH - indent - after:
        return opening + ", ".join([label + _layout(item) for label, item in items]) + closing
    rooms = [1] * (len(items) - 1) + [after + len(closing)]
    lines = [
        label + _layout(item, indent + 1 + len(label), room) for (label, item), room in zip(items, rooms, strict=False)
    ]
    return opening + (",\n " + " " * indent).join(lines) + closing


def _longest_run(old: Sequence[str], new: Sequence[str]) -> tuple[int, int, int]:
    """Where the longest common run starts in each, and its length. Blanks only lengthen a run at its ends."""
    at = to = size = 0
    lengths: dict[int, int] = {}
    for i, item in enumerate(old if len(old) * len(new) <= _MOST_PAIRS else ()):
        places = [j for j, other in enumerate(new) if other == item and item not in (" ", "\t")]
        lengths = {j: lengths.get(j - 1, 0) + 1 for j in places}
        for j, length in lengths.items():
            if length > size:
                at, to, size = i + 1 - length, j + 1 - length, length
    while at and to and old[at - 1] == new[to - 1] in (" ", "\t"):
        at, to, size = at - 1, to - 1, size + 1
    while at + size < len(old) and to + size < len(new) and old[at + size] == new[to + size] in (" ", "\t"):
        size += 1
    return at, to, size


def _pieces(old: Any, new: Any) -> Iterator[tuple[Any, Any]]:
    """Cuts both into pairs of pieces that are either equal or have nothing in common."""
    while old or new:
        at, to, size = _longest_run(old, new)
        if not size:
            yield old, new
            return
        yield from _pieces(old[:at], new[:to])
        yield old[at : at + size], new[to : to + size]
        old, new = old[at + size :], new[to + size :]


def _similarity(old: str, new: str) -> float:
    return 2 * sum([len(a) for a, b in _pieces(old, new) if a == b]) / (len(old) + len(new))


def _compare(old: list[str], new: list[str]) -> Iterator[str]:
    for gone, come in _pieces(old, new):
        yield from ["  " + line for line in gone] if gone == come else _replace(gone, come)


def _replace(old: list[str], new: list[str]) -> Iterator[str]:
    pairs = [(i, j) for j in range(len(new)) for i in range(len(old))] if len(old) * len(new) <= 100 else []
    i, j = max(pairs, key=lambda pair: _similarity(old[pair[0]], new[pair[1]]), default=(0, 0))
    if not pairs or _similarity(old[i], new[j]) < _SIMILAR:
        blocks = [["- " + line for line in old], ["+ " + line for line in new]]
        for block in sorted(blocks, key=len):
            yield from block
        return
    yield from _replace(old[:i], new[:j])
    pieces = list(_pieces(old[i], new[j]))
    for side, sign, line in (0, "-", old[i]), (1, "+", new[j]):
        yield f"{sign} {line}"
        marks = "".join([(" " if a == b else "^" if a and b else sign) * len((a, b)[side]) for a, b in pieces])
        if marks.strip():
            yield f"? {marks.rstrip()}\n"
    yield from _replace(old[i + 1 :], new[j + 1 :])
