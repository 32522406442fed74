"""Lettered Keys."""

from solver.edgework import Edgework
from solver.ruling import Ruling

KEYS = "ABCD"


def key(number: int, edgework: Edgework) -> Ruling[str]:
    if number == 69:
        return Ruling("D", "69 has a rule of its own")
    if number % 6 == 0:
        return Ruling("A", "a multiple of six")
    if number % 3 == 0 and edgework.batteries >= 2:
        return Ruling("B", "a multiple of three, with several batteries")
    if set(edgework.serial).isdisjoint("CE3"):
        reason = "no charlie, echo or three in the serial"
        if number < 46:
            return Ruling("D", f"under 46, with {reason}")
        return Ruling("A", f"over 45, with {reason}")
    reason = "22 to 79, with charlie, echo or three in the serial"
    if 22 <= number <= 79:
        return Ruling("B", f"within {reason}")
    return Ruling("C", f"outside {reason}")
