"""Knob."""

from collections.abc import Collection, Sequence

LIGHTS_A_ROW = 6
PATTERNS = {
    "001011111101": "up",
    "101010011011": "up",
    "011001111101": "down",
    "101010010001": "down",
    "000010100111": "left",
    "000010000110": "left",
    "101111111010": "right",
    "101100111010": "right",
}
"""The top row and the bottom one, 1 for lit, and where to point relative to the UP label."""


def positions(lights: Sequence[int | None]) -> set[str]:
    """All that fit the twelve lights, some of which may be unknown."""
    return {
        position
        for pattern, position in PATTERNS.items()
        if all(light in (None, int(lit)) for light, lit in zip(lights, pattern, strict=True))
    }


def positions_by_pairs(columns: Collection[int]) -> set[str]:
    """All in which just these columns, from 1 at the left, are lit in both rows."""
    return {
        position
        for lit, position in PATTERNS.items()
        if set(columns)
        == {at + 1 for at in range(LIGHTS_A_ROW) if lit[at] == lit[at + LIGHTS_A_ROW] == "1"}
    }
