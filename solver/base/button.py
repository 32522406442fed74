"""The Button."""

COLOURS = ("red", "blue", "yellow", "white", "black")
LABELS = ("abort", "detonate", "hold", "press")


def is_tapped(colour: str, label: str, batteries: int, lit_frk: bool, lit_car: bool) -> bool:
    """Otherwise it is held."""
    if (colour, label) == ("blue", "abort"):
        return False
    if label == "detonate" and batteries > 1:
        return True
    if colour == "white" and lit_car:
        return False
    return (batteries > 2 and lit_frk) or (colour, label) == ("red", "hold")


def release_digit(strip: str) -> int:
    return {"blue": 4, "yellow": 5}.get(strip, 1)
