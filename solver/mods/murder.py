"""Murder."""

from collections.abc import Sequence

from solver.edgework import Edgework

SUSPECTS = ("scarlett", "plum", "peacock", "green", "mustard", "white")
WEAPONS = ("candlestick", "dagger", "lead pipe", "revolver", "rope", "spanner")
SHOWN = 4
"""Of the suspects, and of the weapons."""
_ROWS = {
    1: ("dining room", "library", "lounge", "kitchen", "study", "conservatory"),
    2: ("study", "hall", "billiard room", "lounge", "kitchen", "library"),
    3: ("kitchen", "billiard room", "ballroom", "library", "conservatory", "dining room"),
    4: ("lounge", "ballroom", "dining room", "conservatory", "hall", "kitchen"),
    5: ("billiard room", "kitchen", "study", "ballroom", "dining room", "hall"),
    6: ("conservatory", "lounge", "library", "study", "billiard room", "ballroom"),
    7: ("ballroom", "conservatory", "kitchen", "hall", "library", "study"),
    8: ("hall", "study", "conservatory", "dining room", "lounge", "billiard room"),
    9: ("library", "dining room", "hall", "billiard room", "ballroom", "lounge"),
}
"""Where each suspect was, or each weapon."""
ROOMS = tuple(row[0] for row in _ROWS.values())


def suspects_row(body: str, edgework: Edgework) -> int:
    if edgework.has_lit("TRN"):
        return 5
    if body == "dining room":
        return 7
    if edgework.port_count("rca") >= 2:
        return 8
    if edgework.d_batteries == 0:
        return 2
    if body == "study":
        return 4
    if edgework.batteries >= 5:
        return 9
    if edgework.has_unlit("FRQ"):
        return 1
    return 3 if body == "conservatory" else 6


def weapons_row(body: str, edgework: Edgework) -> int:
    if body == "lounge":
        return 3
    if edgework.batteries >= 5:
        return 1
    if edgework.has_port("serial"):
        return 9
    if body == "billiard room":
        return 4
    if edgework.batteries == 0:
        return 6
    if edgework.lit_count == 0:
        return 5
    if body == "hall":
        return 7
    return 2 if edgework.port_count("rca") >= 2 else 8


def table_rows(body: str, edgework: Edgework) -> tuple[int, int]:
    return suspects_row(body, edgework), weapons_row(body, edgework)


def accusations(
    suspects: Sequence[str], weapons: Sequence[str], rows: tuple[int, int]
) -> list[tuple[str, str, str]]:
    """Each suspect who shared a room with a weapon. The game leaves exactly one."""
    whereabouts = zip(SUSPECTS, _ROWS[rows[0]], strict=True)
    lying_in = dict(zip(_ROWS[rows[1]], WEAPONS, strict=True))
    return [
        (suspect, lying_in[room], room)
        for suspect, room in whereabouts
        if suspect in suspects and lying_in.get(room) in weapons
    ]
