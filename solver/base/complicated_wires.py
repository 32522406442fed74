"""Complicated Wires."""

from solver.edgework import Edgework
from solver.ruling import Ruling

MOST_WIRES = 6
# Plain, with a star, with a light, with both: Cut, Don't, or by Serial, Port or Batteries.
_CODES = {"white": "CCDB", "red": "SCBB", "blue": "SDPP", "red blue": "SPSD"}


def is_cut(colours: str, light: bool, star: bool, edgework: Edgework) -> Ruling[bool]:
    """White in a stripe counts for nothing."""
    key = " ".join(colour for colour in ("red", "blue") if colour in colours) or "white"
    odd, parallel, batteries = edgework.is_odd, edgework.has_port("parallel"), edgework.batteries
    cut, why = {
        "C": (True, "always cut"),
        "D": (False, "never cut"),
        "S": (not odd, "cut if the serial is even, and it is" + " odd" * odd),
        "P": (
            parallel,
            f"cut if there is a parallel port, and there is{'' if parallel else ' none'}",
        ),
        "B": (
            batteries > 1,
            "cut with two or more batteries, and there are" + " fewer" * (batteries < 2),
        ),
    }[_CODES[key][2 * light + star]]
    return Ruling(cut, f"{colours}, {'lit' if light else 'unlit'}, {'no ' * (not star)}star: {why}")
