"""Morse Code: which words fit what was seen, from any point of the loop."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from string import ascii_uppercase

_CODES = """.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. --
-. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --.."""
CODES = dict(zip(ascii_uppercase, _CODES.split(), strict=True))
FREQUENCIES = {
    "SHELL": "3.505",
    "HALLS": "3.515",
    "SLICK": "3.522",
    "TRICK": "3.532",
    "BOXES": "3.535",
    "LEAKS": "3.542",
    "STROBE": "3.545",
    "BISTRO": "3.552",
    "FLICK": "3.555",
    "BOMBS": "3.565",
    "BREAK": "3.572",
    "BRICK": "3.575",
    "STEAK": "3.582",
    "STING": "3.592",
    "VECTOR": "3.595",
    "BEATS": "3.600",
}
GAP, PAUSE, RESTART = "/", ",", "^"
"""A gap between letters that the player named, a pause of theirs, and the long gap."""

_LOST_GAP = 1.5
_PAUSE_IN_A_LETTER = 2.5
_SLIP = 7.0
_HOPELESS = 4 * _SLIP
"""A word that fits this badly is followed no further, and its cost is only a lower bound."""


def misfits(signs: Sequence[str]) -> dict[str, float]:
    """How badly each word fits these dots, dashes and gaps, in nats. Best first."""
    costs = {word: _misfit(word, "".join(signs)) for word in FREQUENCIES}
    return dict(sorted(costs.items(), key=lambda item: item[1]))


@cache
def _loop(word: str) -> list[tuple[str, bool]]:
    """Each flash, and whether it begins a letter."""
    return [(flash, at == 0) for letter in word for at, flash in enumerate(CODES[letter])]


@lru_cache(maxsize=4096)
def _misfit(word: str, signs: str) -> float:
    loop = _loop(word)
    costs = [0.0 if begins else inf for _, begins in loop]
    parted = True
    for sign in signs:
        if sign in ".-":
            costs = _after_flash(loop, costs, sign, parted)
        else:
            costs = [cost + _gap_cost(sign, at, loop[at][1]) for at, cost in enumerate(costs)]
        parted = sign not in ".-"
        if min(costs) > _HOPELESS:
            break
    return min(costs)


def _gap_cost(sign: str, at: int, between_letters: bool) -> float:
    if sign == RESTART:
        return _SLIP * (at > 0)
    return 0.0 if between_letters else _PAUSE_IN_A_LETTER if sign == PAUSE else inf


def _after_flash(
    loop: list[tuple[str, bool]], costs: list[float], sign: str, parted: bool
) -> list[float]:
    """The flash is the next one, or else a slip: a flash too many, a wrong one, or one missed."""
    size = len(loop)
    after = [cost + _SLIP for cost in costs]
    for at, cost in enumerate(costs):
        cost += _LOST_GAP * (loop[at][1] and not parted)
        for step in (1, 2):
            wrong = loop[(at + step - 1) % size][0] != sign
            place = (at + step) % size
            after[place] = min(after[place], cost + _SLIP * (wrong + step - 1))
            missed = (place + 1) % size
            if not wrong and loop[missed][1] and not loop[place][1]:
                after[missed] = min(after[missed], cost + _SLIP * step)
    return after
