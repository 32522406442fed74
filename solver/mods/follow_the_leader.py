"""Follow the Leader. A ring has, for each plug, the colour of the wire from it, or BARE."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.edgework import Edgework
from solver.ruling import Ruling

PLUGS, LEAST_WIRES, BARE = 12, 8, "skip"
COLOURS = ("red", "green", "white", "yellow", "blue", "black")
_STEPS = "ABCDEFGHIJKLM"


class _Wire(NamedTuple):
    plug: int
    to: int
    colour: str


def is_possible(ring: Sequence[str]) -> bool:
    skips_two = any(ring[at - 1] == ring[at] == BARE for at in range(PLUGS))
    return not skips_two and PLUGS - ring.count(BARE) >= LEAST_WIRES


def cuts(ring: tuple[str, ...], edgework: Edgework) -> Ruling[tuple[int, ...]]:
    """The plugs at which the wires to cut begin, in order."""
    letter = edgework.first_letter or "A"
    plugs = [plug for plug, colour in enumerate(ring, 1) if colour != BARE]
    if (start := _start(plugs, edgework)) is None:
        return Ruling(tuple(reversed(plugs)), "a lit C L R means every wire, downwards")
    plugs = plugs[plugs.index(start) :] + plugs[: plugs.index(start)]
    ends = zip(plugs, [*plugs[1:], start], strict=True)
    wires = [_Wire(plug, to, ring[plug - 1]) for plug, to in ends]
    way = -1 if wires[0].colour in ("red", "green", "white") else 1
    cut = [start]
    for at in range(1, len(wires)):
        step = _STEPS[(ord(letter) - ord("A") + way * (at - 1)) % len(_STEPS)]
        if _is_cut(step, wires, at, was_cut=cut[-1] == plugs[at - 1]):
            cut.append(plugs[at])
    order = "backwards" if way < 0 else "forwards"
    reason = f"wire {start} leads, and the steps run {order} from the serial's first letter"
    return Ruling(tuple(cut), reason)


def _start(plugs: Sequence[int], edgework: Edgework) -> int | None:
    if 4 in plugs and 5 in plugs and edgework.has_port("rj"):
        return 4
    if edgework.batteries in plugs:
        return edgework.batteries
    if edgework.digits[0] in plugs:
        return edgework.digits[0]
    return None if edgework.has_lit("CLR") else plugs[0]


def _is_cut(step: str, wires: Sequence[_Wire], at: int, was_cut: bool) -> bool:
    previous = wires[at - 1]
    own, last, second, third = (wires[at - back].colour for back in range(4))
    return {
        "A": last not in ("yellow", "blue", "green"),
        "B": previous.to % 2 == 0,
        "C": was_cut,
        "D": last in ("red", "blue", "black"),
        "E": len({last, second, third}) < 3,
        "F": (last == own) != (second == own),
        "G": last in ("yellow", "white", "green"),
        "H": not was_cut,
        "I": previous.to != previous.plug % PLUGS + 1,
        "J": last not in ("white", "black", "red"),
        "K": last != second,
        "L": previous.to > 6,
        "M": not {last, second} <= {"white", "black"},
    }[step]
