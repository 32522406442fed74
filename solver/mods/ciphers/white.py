"""White Cipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import FROM_ONE, keyed
from solver.mods.ciphers.cipher import Cipher, Guard, Hidden, Setting, Shown
from solver.mods.ciphers.keywords import are_words, random_word
from solver.mods.ciphers.orders import grille, in_order, restored
from solver.mods.ciphers.shifts import caesar, sean

_SHIFTS = [n + 26 * laps for laps in range(1, 6) for n in range(1, 25)]
_LENGTHS = ((8, 8), (8, 4, 4), (7, 5, 4), (6, 6, 4), (6, 5, 5), (4, 4, 4, 4))


def _base(top: str) -> int:
    return sum(ord(letter) - ord("A") + 1 for letter in top) % 8 + 2


def _is_a_shift(top: str, number: str) -> bool:
    return int(max(number)) < _base(top) and int(number, _base(top)) in _SHIFTS


def decrypt(
    top: str, number: str, half: str, rest: str, turns: int, leads: bool, clockwise: bool
) -> Iterator[str]:
    yield (hidden := restored(half + rest, grille(turns)))
    yield (text := caesar(top, int(number, _base(top))))
    yield sean(text, keyed(hidden, leads), clockwise)


def encrypt(word: str, random: Random, turns: int, leads: bool, clockwise: bool) -> Shown:
    lengths = random.choice(_LENGTHS)
    hidden = "".join(random_word(random, n) for n in random.sample(lengths, len(lengths)))
    shift, number = random.choice(_SHIFTS), ""
    top = caesar(sean(word, keyed(hidden, leads), clockwise), -shift)
    while shift:
        shift, digit = divmod(shift, _base(top))
        number = f"{digit}{number}"
    both = in_order(hidden, grille(turns))
    return top, number, both[:8], both[8:]


CIPHER = Cipher(
    ("The grille", "Caesar", "Sean"),
    decrypt,
    encrypt,
    (
        Setting(range(4), lambda edgework: edgework.ports % 4),
        Setting((False, True), lambda edgework: edgework.lit_count % 2 == 0),
        Setting((False, True), lambda edgework: FROM_ONE.index(edgework.letters[1:2]) % 2 == 1),
    ),
    (Guard((0, 1), _is_a_shift, "That number doesn't fit those letters"),),
    Hidden((2, 3), are_words),
)
