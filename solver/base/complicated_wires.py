"""Complicated Wires."""

MOST_WIRES = 6
# Plain, with a star, with a light, with both: Cut, Don't, or by Serial, Port or Batteries.
_CODES = {"white": "CCDB", "red": "SCBB", "blue": "SDPP", "red blue": "SPSD"}


def is_cut(
    colours: str, light: bool, star: bool, odd: bool, parallel: bool, batteries: int
) -> bool:
    """White in a stripe counts for nothing."""
    key = " ".join(colour for colour in ("red", "blue") if colour in colours) or "white"
    verdicts = {"C": True, "D": False, "S": not odd, "P": parallel, "B": batteries > 1}
    return verdicts[_CODES[key][2 * light + star]]
