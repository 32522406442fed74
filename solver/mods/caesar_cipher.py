"""Caesar Cipher."""

from string import ascii_uppercase

from solver.edgework import Edgework

LETTERS = 5


def offset(edgework: Edgework) -> int:
    total = (not edgework.is_odd) - edgework.has_vowel + edgework.batteries
    total += edgework.has_indicator("CAR")
    return 0 if edgework.has_lit("NSA") and edgework.has_port("parallel") else total


def shifted(text: str, by: int) -> str:
    places = (ascii_uppercase.index(letter) + by for letter in text)
    return "".join(ascii_uppercase[place % len(ascii_uppercase)] for place in places)
