"""Blind Alley."""

from solver.edgework import PORTS, Edgework
from solver.ruling import Ruling

REGIONS = {
    "top left": {"unlit BOB", "lit CAR", "lit IND", "even holders"},
    "top middle": {"unlit CAR", "unlit NSA", "lit FRK", "rj port"},
    "middle left": {"unlit FRQ", "unlit IND", "unlit TRN", "dvi port"},
    "centre": {"unlit SIG", "unlit SND", "lit NSA", "even batteries"},
    "middle right": {"lit BOB", "lit CLR", "ps port", "serial port"},
    "bottom left": {"lit FRQ", "lit SIG", "lit TRN", "even digit"},
    "bottom middle": {"unlit FRK", "lit MSA", "parallel port", "vowel"},
    "bottom right": {"unlit CLR", "unlit MSA", "lit SND", "rca port"},
}
"""In reading order, with their conditions. The status light has the top right."""


def regions(edgework: Edgework) -> Ruling[tuple[str, ...]]:
    holds = {
        "even digit": any(digit % 2 == 0 for digit in edgework.digits),
        "vowel": edgework.has_vowel,
        "even holders": edgework.holders % 2 == 0,
        "even batteries": edgework.batteries % 2 == 0,
        **{f"lit {label}": True for label in edgework.lit},
        **{f"unlit {label}": True for label in edgework.unlit},
        **{f"{port} port": edgework.has_port(port) for port in PORTS},
    }
    met = {region: sum(holds.get(each, False) for each in own) for region, own in REGIONS.items()}
    most = max(met.values())
    return Ruling(
        tuple(region for region, count in met.items() if count == most),
        f"each region has four conditions on the edgework, and the best meet {most}",
    )
