"""Wire Sequences."""

from solver.ruling import Ruling

PANELS = 4
WIRES_A_PANEL = 3
TERMINALS = "ABC"
# For a colour's first wire, its second and so on: the terminals at which it is cut.
_CUT_AT = {
    "red": "C B A AC B AC ABC AB B",
    "blue": "B AC B A B BC C AC A",
    "black": "ABC AC B AC B BC AB C C",
}
COLOURS = tuple(_CUT_AT)
MOST_OF_A_COLOUR = 9


def is_cut(colour: str, terminal: str, earlier: int) -> Ruling[bool]:
    """`earlier` counts the wires of this colour before it, on any panel, cut or not."""
    cut_at = _CUT_AT[colour].split()[earlier]
    reason = f"{colour} wire number {earlier + 1} is cut at {' or '.join(cut_at)}"
    return Ruling(terminal in cut_at, f"{reason}, and this goes to {terminal}")
