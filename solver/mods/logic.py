"""Logic."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.edgework import Edgework

GATES: dict[str, Callable[[bool, bool], bool]] = {
    "and": lambda left, right: left and right,
    "or": lambda left, right: left or right,
    "xor": lambda left, right: left != right,
    "nand": lambda left, right: not (left and right),
    "nor": lambda left, right: not (left or right),
    "xnor": lambda left, right: left == right,
    "right arrow": lambda left, right: right or not left,
    "left arrow": lambda left, right: left or not right,
}
STATEMENTS: dict[str, Callable[[Edgework], bool]] = {
    "A": lambda edgework: edgework.batteries == edgework.indicators,
    "B": lambda edgework: len(edgework.letters) > len(edgework.digits),
    "C": lambda edgework: edgework.has_indicator("IND"),
    "D": lambda edgework: edgework.has_indicator("FRK"),
    "E": lambda edgework: edgework.unlit_count == 1,
    "F": lambda edgework: edgework.ports > 1 and edgework.port_kinds > 1,
    "G": lambda edgework: edgework.batteries >= 2,
    "H": lambda edgework: edgework.batteries < 2,
    "I": lambda edgework: edgework.is_odd,
    "J": lambda edgework: edgework.batteries > 4,
    "K": lambda edgework: edgework.lit_count == 1,
    "L": lambda edgework: edgework.indicators > 2,
    "M": lambda edgework: not edgework.has_duplicate_ports,
    "N": lambda edgework: edgework.holders > 2,
    "O": lambda edgework: edgework.lit_count > 0 and edgework.unlit_count > 0,
    "P": lambda edgework: edgework.has_port("parallel"),
    "Q": lambda edgework: edgework.ports == 2,
    "R": lambda edgework: edgework.has_port("ps"),
    "S": lambda edgework: sum(edgework.digits) > 10,
    "T": lambda edgework: edgework.has_indicator("MSA"),
    "U": lambda edgework: edgework.holders == 1,
    "V": lambda edgework: edgework.has_vowel,
    "W": lambda edgework: edgework.indicators == 0,
    "X": lambda edgework: edgework.indicators == 1,
    "Y": lambda edgework: edgework.ports > 5,
}
"""The manual has a Z, which the module never shows."""


class Row(NamedTuple):
    terms: Sequence[str]
    """Three, such as "A" or "not A"."""
    gates: Sequence[str]
    left_first: bool


def truth(row: Row, edgework: Edgework) -> bool:
    """A letter that cannot change the result is not looked up."""
    one, other = (GATES[gate] for gate in row.gates)

    def results(known: list[bool]) -> set[bool]:
        if len(known) < len(row.terms):
            return results([*known, False]) | results([*known, True])
        a, b, c = known
        return {other(one(a, b), c) if row.left_first else one(a, other(b, c))}

    known: list[bool] = []
    while len(possible := results(known)) > 1:
        term = row.terms[len(known)]
        known.append(STATEMENTS[term[-1]](edgework) != term.startswith("not"))
    return possible.pop()
