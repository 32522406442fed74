"""Bitwise Operations."""

from collections.abc import Callable

from solver.edgework import Edgework

Bit = Callable[[Edgework], bool]

OPERATORS: dict[str, Callable[[Bit, Bit, Edgework], bool]] = {
    "and": lambda first, second, edgework: first(edgework) and second(edgework),
    "or": lambda first, second, edgework: first(edgework) or second(edgework),
    "xor": lambda first, second, edgework: first(edgework) != second(edgework),
    "not": lambda first, second, edgework: not first(edgework),
}
"""A second bit that cannot change the result is not looked up."""
_FIRST_BYTE: tuple[Bit, ...] = (
    lambda edgework: edgework.aa_batteries == 0,
    lambda edgework: edgework.has_port("parallel"),
    lambda edgework: edgework.has_lit("NSA"),
    lambda edgework: edgework.modules > edgework.minutes,
    lambda edgework: edgework.lit_count > 1,
    lambda edgework: edgework.modules % 3 == 0,
    lambda edgework: edgework.d_batteries < 2,
    lambda edgework: edgework.ports < 4,
)
_SECOND_BYTE: tuple[Bit, ...] = (
    lambda edgework: edgework.d_batteries > 0,
    lambda edgework: edgework.ports >= 3,
    lambda edgework: edgework.holders >= 2,
    lambda edgework: edgework.has_lit("BOB"),
    lambda edgework: edgework.unlit_count > 1,
    lambda edgework: edgework.is_odd,
    lambda edgework: edgework.modules % 2 == 0,
    lambda edgework: edgework.batteries >= 2,
)


def byte(operator: str, edgework: Edgework) -> str:
    """Eight bits, from the left."""
    pairs = zip(_FIRST_BYTE, _SECOND_BYTE, strict=True)
    return "".join(str(int(OPERATORS[operator](*pair, edgework))) for pair in pairs)
