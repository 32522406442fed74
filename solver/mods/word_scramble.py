"""Word Scramble. The game takes only its own words, which the manual does not list."""

from collections.abc import Iterable

LETTERS = 6
WORDS = """ARCHER ATTACK BANANA BLASTS BURSTS BUTTON CANNON CASING CHARGE DAMAGE DEFUSE DEVICE
    DISARM FLAMES KABOOM KEVLAR KEYPAD LETTER MODULE MORTAR NAPALM OTTAWA PERSON ROBOTS ROCKET
    SAPPER SEMTEX WEAPON WIDGET WIRING""".split()
_BY_LETTERS = {tuple(sorted(word)): word for word in WORDS}


def unscrambled(letters: Iterable[str]) -> str:
    """Empty if no word has those letters."""
    return _BY_LETTERS.get(tuple(sorted(letters)), "")
