"""Memory."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.ruling import Ruling

STAGES = 5
NUMBERS = range(1, 5)
# By stage and display: a position or a label, in capitals if it is that of an earlier stage.
_RULES = ("p2 p2 p3 p4", "l4 P1 p1 P1", "L2 L1 p3 l4", "P1 p1 P2 P2", "L1 L2 L4 L3")


class Press(NamedTuple):
    position: int
    label: int


def press(display: int, labels: Sequence[int], earlier: Sequence[Press]) -> Ruling[Press]:
    rule = _RULES[len(earlier)].split()[display - 1]
    kind, number = rule[0], int(rule[1])
    what = "position" if kind in "pP" else "label"
    if kind.isupper():
        what = f"the same {what} as in stage {number}, which was"
        number = earlier[number - 1].position if kind == "P" else earlier[number - 1].label
    position = number if kind in "pP" else labels.index(number) + 1
    label = labels[position - 1]
    reason = f"stage {len(earlier) + 1}, display {display}: {what} {number}"
    return Ruling(Press(position, label), reason + f", labelled {label}" * (kind in "pP"))
