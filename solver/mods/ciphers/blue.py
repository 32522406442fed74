"""Blue Cipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import keyed
from solver.mods.ciphers.cipher import LENGTH, Cipher, Hidden, Setting, Shown
from solver.mods.ciphers.codes import in_tridigital, tridigital
from solver.mods.ciphers.keywords import is_word, random_word
from solver.mods.ciphers.shifts import atbash, vigenere


def decrypt(top: str, rows: str, columns: str, keyword: str, leads: bool) -> Iterator[str]:
    yield (hidden := tridigital(rows, columns, keyed(keyword, leads)))
    yield (text := atbash(top))
    yield vigenere(text, hidden)


def encrypt(word: str, random: Random, leads: bool) -> Shown:
    hidden, keyword = random_word(random, LENGTH), random_word(random)
    top = atbash(vigenere(word, hidden, encipher=True))
    return top, *in_tridigital(hidden, keyed(keyword, leads)), keyword


CIPHER = Cipher(
    ("Tridigital", "Atbash", "Vigenere"),
    decrypt,
    encrypt,
    (Setting((False, True), lambda edgework: edgework.indicators % 2 == 0),),
    hidden=Hidden((1, 2, 3), is_word),
)
