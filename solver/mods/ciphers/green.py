"""Green Cipher. Its keyed alphabet is a ring, so no edgework bears on it."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import LETTERS, keyed
from solver.mods.ciphers.cipher import LENGTH, Cipher, Guard, Hidden, Shown
from solver.mods.ciphers.codes import homophones, homophonic, in_homophonic
from solver.mods.ciphers.keywords import is_word, random_word
from solver.mods.ciphers.shifts import mechanical, ragbaby


def decrypt(top: str, tens: str, units: str, key: str, keyword: str) -> Iterator[str]:
    yield (hidden := homophonic(tens, units, key))
    yield (text := ragbaby(top, keyed(keyword, True)))
    yield mechanical(text, hidden)


def encrypt(word: str, random: Random) -> Shown:
    hidden, keyword = random_word(random, LENGTH), random_word(random)
    key = "".join(random.choices(LETTERS, k=3))
    top = ragbaby(mechanical(word, hidden, encipher=True), keyed(keyword, True), encipher=True)
    return top, *in_homophonic(hidden, key, random), key, keyword


def _has_two_in_each(tens: str, units: str) -> bool:
    return sorted(alphabet for alphabet, _ in homophones(tens, units)) == [0, 0, 1, 1, 2, 2]


CIPHER = Cipher(
    ("Homophonic", "Ragbaby", "Mechanical"),
    decrypt,
    encrypt,
    guards=(Guard((1, 2), _has_two_in_each, "Those digits can't all be right"),),
    hidden=Hidden((1, 2, 3), is_word),
)
