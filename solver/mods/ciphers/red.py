"""Red Cipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import WITHOUT_J, keyed
from solver.mods.ciphers.cipher import Cipher, Setting, Shown
from solver.mods.ciphers.jays import hiding_j, showing_j, with_j, without_j
from solver.mods.ciphers.keywords import random_word
from solver.mods.ciphers.squares import bifid, four_square, playfair


def decrypt(top: str, spare: str, one: str, two: str, three: str, *leads: bool) -> Iterator[str]:
    a, b, c = map(keyed, (one, two, three), leads, [WITHOUT_J] * 3)
    yield (text := playfair(without_j(top, spare), a))
    yield (text := bifid(text, a, b))
    yield with_j(four_square(text, (c, c), (a, b)), top)


def encrypt(word: str, random: Random, *leads: bool) -> Shown:
    keywords = [random_word(random) for _ in leads]
    a, b, c = map(keyed, keywords, leads, [WITHOUT_J] * 3)
    text = bifid(four_square(hiding_j(word, random), (a, b), (c, c)), a, b, encipher=True)
    return *showing_j(playfair(text, a, encipher=True), word, random), *keywords


CIPHER = Cipher(
    ("Playfair", "Bifid", "Tri-square"),
    decrypt,
    encrypt,
    (
        Setting((False, True), lambda edgework: edgework.digits[0] % 2 == 1),
        Setting((False, True), lambda edgework: edgework.digits[:2][-1] % 2 == 0),
        Setting((False, True), lambda edgework: edgework.is_odd),
    ),
)
