"""Semaphore. A pose is two points of the compass, as "north and east"."""

from collections.abc import Sequence
from itertools import combinations, groupby

from solver.edgework import Edgework

MOST_SIGNALS = 12
POINTS = tuple("south southwest west northwest north northeast east southeast".split())
"""Clockwise from the bottom, which is how the alphabet runs."""
_SIGNS = dict(
    zip(
        map(" and ".join, combinations(POINTS, 2)),
        "ABCDEFG HIKLMN OPQRS TUY- #JV WX Z".replace(" ", ""),
        strict=True,
    )
)
"""`#` is Numerals, and `-` is Cancel, which the module never shows."""
_POSES = {sign: pose for pose, sign in _SIGNS.items()}
_DIGITS = dict(zip("KABCDEFGHI", "0123456789", strict=True))
_CONTROLS = ("letters", "numerals")


def pose(one: str, other: str) -> str:
    return " and ".join(sorted((one, other), key=POINTS.index))


def meanings(poses: Sequence[str]) -> list[str]:
    """For each a character or one of _CONTROLS, or "" if it cannot come where it does."""
    mode, found = "", []
    for sign in (_SIGNS.get(each, "") for each in poses):
        if (control := {"J": "letters", "#": "numerals"}.get(sign, mode)) != mode:
            found.append(mode := control)
        elif mode == "numerals":
            found.append(_DIGITS.get(sign, ""))
        else:
            found.append(sign if mode and sign.isalpha() else "")
    return found


def signalled(characters: Sequence[str]) -> list[str]:
    """The poses that spell them."""
    letters, signs = {digit: letter for letter, digit in _DIGITS.items()}, []
    for are_digits, run in groupby(characters, str.isdigit):
        signs += ["#" if are_digits else "J", *(letters.get(each, each) for each in run)]
    return [_POSES[sign] for sign in signs]


def strangers(poses: tuple[str, ...], edgework: Edgework) -> tuple[int, ...]:
    """The places, from 0, of the characters that are not in the serial."""
    signs = enumerate(meanings(poses))
    return tuple(at for at, sign in signs if sign not in _CONTROLS and sign not in edgework.serial)
