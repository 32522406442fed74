"""Wires."""

from collections.abc import Sequence

COLOURS = ("red", "blue", "yellow", "white", "black")
COUNTS = range(3, 7)


def wire_to_cut(wires: Sequence[str], odd: bool) -> int:
    """Counted from 1 at the top. `odd` is of the serial's last digit."""
    red, blue, yellow, white, black = map(wires.count, COLOURS)

    def last(colour: str) -> int:
        return max((n for n, wire in enumerate(wires, 1) if wire == colour), default=0)

    end = wires[-1]
    rules = {
        3: ((not red, 2), (end == "white", 3), (blue > 1, last("blue")), (True, 3)),
        4: (
            (red > 1 and odd, last("red")),
            (end == "yellow" and not red, 1),
            (blue == 1, 1),
            (yellow > 1, 4),
            (True, 2),
        ),
        5: ((end == "black" and odd, 4), (red == 1 and yellow > 1, 1), (not black, 2), (True, 1)),
        6: ((not yellow and odd, 3), (yellow == 1 and white > 1, 4), (not red, 6), (True, 4)),
    }
    return next(wire for applies, wire in rules[len(wires)] if applies)
