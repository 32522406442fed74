"""The ordinary Yellow Cipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import keyed
from solver.mods.ciphers.cipher import Cipher, Guard, Hidden, Setting, Shown
from solver.mods.ciphers.codes import morbit
from solver.mods.ciphers.hill import Matrix, inverse, is_invertible, multiply, random_matrix
from solver.mods.ciphers.keywords import is_word, random_word
from solver.mods.ciphers.squares import trifid


def decrypt(
    top: str, one: str, two: str, three: str, keyword: str, matrix: Matrix, leads: bool
) -> Iterator[str]:
    yield (hidden := morbit(one + two + three, keyword))
    yield (text := trifid(top, keyed(hidden, leads)))
    yield multiply(inverse(matrix), text)


def encrypt(word: str, random: Random, leads: bool) -> Shown:
    hidden, keyword, matrix = random_word(random), random_word(random, 8), random_matrix(2, random)
    top = trifid(multiply(matrix, word), keyed(hidden, leads), encipher=True)
    digits = morbit(hidden, keyword, encipher=True)
    one, two = round(len(digits) / 3), round(2 * len(digits) / 3)
    return top, digits[:one], digits[one:two], digits[two:], keyword, matrix


CIPHER = Cipher(
    ("Morbit", "Trifid", "Hill"),
    decrypt,
    encrypt,
    (Setting((False, True), lambda edgework: edgework.batteries % 2 == 1),),
    (Guard((5,), is_invertible, "The four numbers have no inverse"),),
    Hidden((1, 2, 3, 4), is_word),
)
