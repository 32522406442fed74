"""Shape Shift. A shape is its left end and its right, as in "round ticket"."""

from collections.abc import Callable

from solver.edgework import Edgework

_CHART: dict[str, tuple[Callable[[Edgework], bool], str, str]] = {
    "square square": (lambda edgework: edgework.is_odd, "point square", "point round"),
    "square round": (lambda edgework: edgework.has_port("dvi"), "round point", "ticket point"),
    "square point": (lambda edgework: edgework.has_lit("MSA"), "ticket point", "point square"),
    "square ticket": (lambda edgework: edgework.has_unlit("BOB"), "ticket round", "point point"),
    "round square": (lambda edgework: edgework.has_lit("SND"), "round round", "round ticket"),
    "round round": (lambda edgework: edgework.has_vowel, "ticket ticket", "square round"),
    "round point": (lambda edgework: edgework.has_lit("SIG"), "ticket ticket", "square square"),
    "round ticket": (lambda edgework: edgework.aa_batteries >= 2, "ticket square", "square ticket"),
    "point square": (lambda edgework: edgework.has_unlit("CAR"), "ticket round", "round ticket"),
    "point round": (lambda edgework: edgework.has_port("parallel"), "square point", "round square"),
    "point point": (lambda edgework: edgework.has_lit("IND"), "point ticket", "square square"),
    "point ticket": (lambda edgework: edgework.has_port("rj"), "round point", "round round"),
    "ticket square": (lambda edgework: edgework.has_unlit("FRQ"), "square round", "point point"),
    "ticket round": (lambda edgework: edgework.has_port("rca"), "square point", "round square"),
    "ticket point": (lambda edgework: edgework.has_port("ps"), "point ticket", "point round"),
    "ticket ticket": (lambda edgework: edgework.batteries >= 3, "ticket square", "square ticket"),
}
"""Each shape's question, and the shapes that a yes and a no lead to."""


def first_repeated(shape: str, edgework: Edgework) -> str:
    visited = set()
    while shape not in visited:
        visited.add(shape)
        question, if_so, if_not = _CHART[shape]
        shape = if_so if question(edgework) else if_not
    return shape
