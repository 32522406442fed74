"""Morse Code: which words fit what was seen, from any point of the loop."""

import re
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

LONGEST_RUN = 5
"""The longest letter, and a flash too many."""
_RUNS_THAT_TELL = 3
"""More runs than this say no more about whether the player gives gaps."""
_LOST_GAP = 1.5
_PAUSE_IN_A_LETTER = 2.5
SLIP = 7.0
_HOPELESS = 4 * SLIP
"""A word that fits this badly is followed no further, and its cost is only a lower bound."""


def misfits(signs: Sequence[str]) -> dict[str, float]:
    """How badly each word fits these dots, dashes and gaps, in nats. Best first."""
    text = "".join(signs)
    costs = {
        word: min(rarity + _misfit(word, text, lost_gap) for rarity, lost_gap in _styles(text))
        for word in FREQUENCIES
    }
    return dict(sorted(costs.items(), key=lambda item: item[1]))


def _styles(signs: str) -> list[tuple[float, float]]:
    """The ways in which the player may be reading: how unlikely each is, and a lost gap in it."""
    runs = re.findall("[.-]+", signs)
    if GAP in signs:
        return [(0.0, 2 * _LOST_GAP)]
    if any(len(run) > LONGEST_RUN for run in runs):
        return [(0.0, 0.0)]
    # The shorter the runs between pauses, the likelier it is that they are letters.
    signs_of_letters = [max(LONGEST_RUN - len(run), 1) for run in runs]
    rarity = sum(signs_of_letters) * min(1, _RUNS_THAT_TELL / (len(runs) or 1))
    return [(0.0, _LOST_GAP), (rarity, 0.0)]


@cache
def _loop(word: str) -> list[tuple[str, bool]]:
    """Each flash, and whether it begins a letter."""
    return [(flash, at == 0) for letter in word for at, flash in enumerate(CODES[letter])]


@lru_cache(maxsize=4096)
def _misfit(word: str, signs: str, lost_gap: float) -> float:
    loop = _loop(word)
    # With no gaps, the player may have joined in the middle of a letter, and pause anywhere.
    costs = [0.0 if begins else inf if lost_gap else _LOST_GAP for _, begins in loop]
    signs = signs if lost_gap else signs.replace(PAUSE, "")
    parted = True
    for sign in signs:
        if sign in ".-":
            costs = _after_flash(loop, costs, sign, 0.0 if parted else lost_gap)
        else:
            costs = [cost + _gap_cost(sign, at, loop[at][1]) for at, cost in enumerate(costs)]
        parted = sign not in ".-"
        if min(costs) > _HOPELESS:
            break
    return min(costs)


def _gap_cost(sign: str, at: int, between_letters: bool) -> float:
    if sign == RESTART:
        return SLIP * (at > 0)
    return 0.0 if between_letters else _PAUSE_IN_A_LETTER if sign == PAUSE else inf


def _after_flash(
    loop: list[tuple[str, bool]], costs: list[float], sign: str, lost_gap: float
) -> list[float]:
    """The flash is the next one, or else a slip: a flash too many, a wrong one, or one missed."""
    size = len(loop)
    after = [cost + SLIP for cost in costs]
    for at, cost in enumerate(costs):
        cost += lost_gap * loop[at][1]
        for step in (1, 2):
            wrong = loop[(at + step - 1) % size][0] != sign
            place = (at + step) % size
            after[place] = min(after[place], cost + SLIP * (wrong + step - 1))
            missed = (place + 1) % size
            if not wrong and loop[missed][1] and not loop[place][1]:
                after[missed] = min(after[missed], cost + SLIP * step)
    return after
