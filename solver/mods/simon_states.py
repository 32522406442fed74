"""Simon States. A flash is the colours that light together."""

from collections.abc import Collection, Sequence

STAGES = 4
_PRIORITIES = {
    "red": ("red", "blue", "green", "yellow"),
    "yellow": ("blue", "yellow", "red", "green"),
    "green": ("green", "red", "yellow", "blue"),
    "blue": ("yellow", "green", "blue", "red"),
}
"""By the top left colour, highest first."""
COLOURS = tuple(_PRIORITIES)


def press(top_left: str, flash: Collection[str], pressed: Sequence[str]) -> str:
    """The one that this stage adds to those of the stages before."""
    ranked = _PRIORITIES[top_left]
    lit = [colour for colour in ranked if colour in flash]
    return (_first, _second, _third, _fourth)[len(pressed)](ranked, lit, pressed)


def _without(colours: Sequence[str], others: Sequence[str]) -> list[str]:
    return [colour for colour in colours if colour not in others]


def _first(ranked: Sequence[str], lit: Sequence[str], pressed: Sequence[str]) -> str:
    match len(lit):
        case 1:
            return lit[0]
        case 2:
            return lit[0] if "blue" in lit else "blue"
        case 3:
            return lit[-1] if "red" in lit else "red"
    return ranked[1]


def _second(ranked: Sequence[str], lit: Sequence[str], pressed: Sequence[str]) -> str:
    if len(lit) == 1:
        return "yellow" if "blue" in lit else "blue"
    if dark := _without(ranked, lit):
        return dark[0] if {*lit} == {"red", "blue"} else dark[-1]
    return pressed[0]


def _third(ranked: Sequence[str], lit: Sequence[str], pressed: Sequence[str]) -> str:
    match len(lit):
        case 1:
            return lit[0]
        case 2:
            return pressed[0] if _without(lit, pressed) else _without(ranked, lit)[-1]
        case 3:
            return _without(lit, pressed)[0]
    return ranked[-2]


def _fourth(ranked: Sequence[str], lit: Sequence[str], pressed: Sequence[str]) -> str:
    if len(unpressed := _without(ranked, pressed)) == 1:
        return unpressed[0]
    if len(lit) == 3 and len(fresh := _without(lit, pressed)) == 1:
        return fresh[0]
    return {1: lit[0], 2: "green"}.get(len(lit), ranked[-1])
