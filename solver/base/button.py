"""The Button."""

from solver.edgework import Edgework
from solver.ruling import Ruling

COLOURS = ("red", "blue", "yellow", "white", "black")
LABELS = ("abort", "detonate", "hold", "press")


def is_tapped(colour: str, label: str, edgework: Edgework) -> Ruling[bool]:
    """Otherwise it is held. Rules that need no edgework come first, which changes no result."""
    if (colour, label) == ("blue", "abort"):
        return Ruling(False, "a blue abort is always held")
    if (colour, label) == ("red", "hold"):
        return Ruling(True, "a red hold is always tapped")
    if label == "detonate" and edgework.batteries > 1:
        return Ruling(True, "it says detonate, and there are two or more batteries")
    if label == "detonate":
        return Ruling(False, "it says detonate, but there are fewer than two batteries")
    if edgework.batteries <= 2 or not edgework.has_lit("FRK"):
        return Ruling(False, "a tap needs three batteries and a lit F R K")
    if colour == "white" and edgework.has_lit("CAR"):
        return Ruling(False, "it is white with a lit C A R")
    return Ruling(True, "there are three or more batteries and a lit F R K")


def release_digit(strip: str) -> Ruling[int]:
    if digit := {"blue": 4, "yellow": 5}.get(strip):
        return Ruling(digit, f"a {strip} strip means {digit}")
    return Ruling(1, f"the strip is {strip}, and any but blue or yellow means 1")
