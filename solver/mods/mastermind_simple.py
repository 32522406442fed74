"""Mastermind Simple."""

from collections import Counter
from functools import lru_cache
from itertools import product
from operator import eq
from random import Random

COLOURS = ("white", "magenta", "yellow", "green", "red", "blue")
LIGHTS = 5
MOST_QUERIES = 10
Code = tuple[str, ...]
Score = tuple[int, ...]
"""How many colours are in the right place, and how many more in a wrong one."""

_OPENING = ("white", "white", "magenta", "magenta", "yellow")
"""Each light starts white and steps through the colours, so this takes few presses."""
_GUESSES_WEIGHED, _CODES_WEIGHED = 12, 120


def score(guess: Code, secret: Code) -> Score:
    exact = sum(map(eq, guess, secret))
    return exact, sum(min(guess.count(each), secret.count(each)) for each in set(guess)) - exact


@lru_cache(maxsize=256)
def fitting(scores: tuple[Score, ...]) -> list[Code]:
    """The codes that would give these scores to our guesses."""
    if not scores:
        return list(product(COLOURS, repeat=LIGHTS))
    last = guess_after(scores[:-1])
    return [code for code in fitting(scores[:-1]) if score(last, code) == scores[-1]]


@lru_cache(maxsize=256)
def guess_after(scores: tuple[Score, ...]) -> Code:
    """Of some that fit, the one that splits the others most evenly. The same every time."""
    if not scores:
        return _OPENING
    codes = fitting(scores)
    random = Random(len(codes))
    guesses, sample = (
        sorted(codes, key=lambda _: random.random())[:most]
        for most in (_GUESSES_WEIGHED, _CODES_WEIGHED)
    )

    def crowding(guess: Code) -> int:
        return sum(n * n for n in Counter(score(guess, code) for code in sample).values())

    return min(guesses, key=crowding)
