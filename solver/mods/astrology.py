"""Astrology."""

from solver.edgework import Edgework
from solver.ruling import Ruling

SIGNS = """aries taurus gemini cancer leo virgo libra scorpio sagittarius capricorn aquarius
    pisces""".split()
_WITH_SIGNS = {
    "fire": (1, 0, -1, 0, 0, 2, 2, 0, 1, 0, 1, 0),
    "water": (2, 2, -1, 2, -1, -1, -2, 1, 2, 0, 0, 2),
    "earth": (-2, -1, 0, 0, 1, 0, 1, 2, -1, -2, 1, 1),
    "air": (1, 1, -2, -2, 2, 0, -1, 1, 0, 0, -1, -1),
    "sun": (-1, -1, 2, 0, -1, 0, -1, 1, 0, 0, -2, -2),
    "moon": (-2, 0, 1, 0, 2, 0, -1, 1, 2, 0, 1, 0),
    "mercury": (-2, -2, -1, -1, 1, -1, 0, -2, 0, 0, -1, 1),
    "venus": (-2, 2, -2, 0, 0, 1, -1, 0, 2, -2, -1, 1),
    "mars": (-2, 0, -1, -2, -2, -2, -1, 1, 1, 1, 0, -1),
    "jupiter": (-1, -2, 1, -1, 0, 0, 0, 1, 0, -1, 2, 0),
    "saturn": (-1, -1, 0, 0, 1, 1, 0, 0, 0, 0, -1, -1),
    "uranus": (-1, 2, 0, 0, 1, -2, 1, 0, 2, -1, 1, 0),
    "neptune": (1, 0, 2, 1, -1, 1, 1, 1, 0, -2, 2, 0),
    "pluto": (-1, 0, 0, -1, -2, 1, 2, 1, 1, 0, 0, -1),
}
PLANETS = "sun moon mercury venus mars jupiter saturn uranus neptune pluto".split()
_WITH_PLANETS = {
    "fire": (0, 0, 1, -1, 0, 1, -2, 2, 0, -1),
    "water": (-2, 0, -1, 0, 2, 0, -2, 2, 0, 1),
    "earth": (-1, -1, 0, -1, 1, 2, 0, 2, 1, -2),
    "air": (-1, 2, -1, 0, -2, -1, 0, 2, -2, 2),
}


def omen(element: str, planet: str, sign: str, edgework: Edgework) -> Ruling[int]:
    pairs = _WITH_PLANETS[element][PLANETS.index(planet)]
    pairs += sum(_WITH_SIGNS[name][SIGNS.index(sign)] for name in (element, planet))
    letters = set(edgework.letters.lower())
    names = sum(-1 if letters.isdisjoint(name) else 1 for name in (element, planet, sign))
    one, other = (str(score).replace("-", "minus ") for score in (pairs, names))
    return Ruling(pairs + names, f"the pairs score {one}, and the names against the serial {other}")
