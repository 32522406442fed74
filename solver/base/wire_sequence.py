"""Wire Sequences."""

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


def is_cut(colour: str, terminal: str, earlier: int) -> bool:
    """`earlier` counts the wires of this colour before it, on any panel, cut or not."""
    return terminal in _CUT_AT[colour].split()[earlier]
