"""Connection Check."""

from solver.edgework import Edgework
from solver.ruling import Ruling

PAIRS = 4
NUMBERS = range(1, 9)
Numbers = tuple[int, ...]
"""All eight, pair by pair."""
_CHARTS = {
    "7HPJ": "12 13 23 46 47 56 57",
    "34XYZ": "12 14 16 23 24 47 56 67 68 78",
    "SLIM": "12 13 16 26 34 36 45 46 47 48 56 57 78",
    "15BRO": "12 17 27 34 38 48 56 57 67",
    "8CAKE": "12 13 16 18 24 26 34 36 37 38 45 46 47 57 58 78",
    "9QVN": "12 14 18 23 26 27 34 36 37 45 56 58 67 78",
    "20DGT": "12 13 24 27 35 37 46 47 48 56 57 68",
    "6WUF": "12 16 17 23 27 28 35 36 38 45 47 48 56 57 67 78",
}
"""The connected pairs, by the characters that choose the chart."""
_CHART_OF = {character: pairs.split() for code, pairs in _CHARTS.items() for character in code}


def is_possible(numbers: Numbers) -> bool:
    return len({pair for pair in _pairs(numbers) if pair[0] != pair[1]}) == PAIRS


def lights(numbers: Numbers, edgework: Edgework) -> Ruling[tuple[str, ...]]:
    place, reason = _place(numbers, edgework)
    chart = _CHART_OF[edgework.character(place - 1)]
    colours = tuple("green" if pair in chart else "red" for pair in _pairs(numbers))
    return Ruling(colours, f"{reason}: serial character {place} picks the chart")


def _pairs(numbers: Numbers) -> list[str]:
    return ["{}{}".format(*sorted(numbers[at : at + 2])) for at in range(0, len(numbers), 2)]


def _place(numbers: Numbers, edgework: Edgework) -> tuple[int, str]:
    """In the serial, from 1."""
    for applies, place, reason in (
        (len(set(numbers)) == len(numbers), 6, "all different"),
        (numbers.count(1) > 1, 1, "several ones"),
        (numbers.count(7) > 1, 6, "several sevens"),
        (numbers.count(2) > 2, 2, "three twos or more"),
        (5 not in numbers, 5, "no five"),
        (numbers.count(8) == 2, 3, "two eights"),
    ):
        if applies:
            return place, reason
    return min(edgework.batteries, 6) or 6, "by the batteries"
