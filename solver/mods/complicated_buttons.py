"""Complicated Buttons."""

from collections.abc import Sequence

from solver.edgework import Edgework
from solver.ruling import Ruling

BUTTONS = 3
_ORDERS = {
    "press": ("123", "231", "312", "123"),
    "hold": ("213", "321", "132", "231"),
    "detonate": ("312", "123", "213", "312"),
}
"""By the top label, and then by pairs of batteries."""
LABELS = tuple(_ORDERS)
_DIAGRAM = {
    (False, False): ("PD", "PB"),
    (False, True): ("RS", "DS"),
    (True, False): ("RB", "PB"),
    (True, True): ("RR", "SD"),
}
"""The manual's letters: by red and blue, then by the label Press, then by being in the middle."""


def _qualifies(colours: str, label: str, is_middle: bool, edgework: Edgework) -> bool:
    match letter := _DIAGRAM["red" in colours, "blue" in colours][label == "press"][is_middle]:
        case "R":
            return len(set(edgework.serial)) < len(edgework.serial)
        case "S":
            return edgework.has_port("serial")
        case "B":
            return edgework.holders >= 2
    return letter == "P"


def presses(buttons: Sequence[tuple[str, str]], edgework: Edgework) -> Ruling[tuple[int, ...]]:
    """Each button is its colours and its label. They count from 1 at the top."""
    due = [n for n, button in enumerate(buttons, 1) if _qualifies(*button, n == 2, edgework)]
    if len(due) == 1:
        return Ruling(tuple(due), "the diagram allows only that one")
    order = tuple(map(int, _ORDERS[buttons[0][1]][min(edgework.batteries // 2, 3)]))
    if not due:
        return Ruling(order[1:2], "the diagram allows none, and that one is second in the order")
    reason = "the diagram allows those, and the top label and the batteries give their order"
    return Ruling(tuple(n for n in order if n in due), reason)
