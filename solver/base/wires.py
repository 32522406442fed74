"""Wires."""

from collections.abc import Sequence

from solver.edgework import Edgework
from solver.ruling import Ruling

COLOURS = ("red", "blue", "yellow", "white", "black")
COUNTS = range(3, 7)


def wire_to_cut(wires: Sequence[str], edgework: Edgework) -> Ruling[int]:
    """Counted from 1 at the top."""
    red, blue, yellow, white, black = map(wires.count, COLOURS)

    def last(colour: str) -> int:
        return max((n for n, wire in enumerate(wires, 1) if wire == colour), default=0)

    end, odd = wires[-1], edgework.is_odd
    rules = {
        3: (
            (not red, 2, "no red"),
            (end == "white", 3, "a red, and the last is white"),
            (blue > 1, last("blue"), "a red and two blues"),
            (True, 3, "a red, at most one blue, and the last is not white"),
        ),
        4: (
            (red > 1 and odd, last("red"), "several reds and an odd serial"),
            (end == "yellow" and not red, 1, "no red, and the last is yellow"),
            (blue == 1, 1, "exactly one blue"),
            (yellow > 1, 4, "several yellows"),
            (True, 2, "no special rule fits"),
        ),
        5: (
            (end == "black" and odd, 4, "the last is black, and the serial is odd"),
            (red == 1 and yellow > 1, 1, "one red and several yellows"),
            (not black, 2, "no black"),
            (True, 1, "a black, and no special rule fits"),
        ),
        6: (
            (not yellow and odd, 3, "no yellow and an odd serial"),
            (yellow == 1 and white > 1, 4, "one yellow and several whites"),
            (not red, 6, "no red"),
            (True, 4, "a red, and no special rule fits"),
        ),
    }
    return next(Ruling(wire, reason) for applies, wire, reason in rules[len(wires)] if applies)
