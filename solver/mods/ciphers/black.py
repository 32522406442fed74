"""Black Cipher."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from solver.mods.ciphers.alphabets import FROM_ONE, LETTERS, keyed
from solver.mods.ciphers.cipher import Cipher, Guard, Setting, Shown
from solver.mods.ciphers.enigma import REFLECTORS, ROTORS, enigma
from solver.mods.ciphers.keywords import random_word
from solver.mods.ciphers.orders import columnar, in_order, restored
from solver.mods.ciphers.squares import digrafid

HASH = "#"
_SCYTALES = ("12", "123", "1234", "12345")


@lru_cache(maxsize=256)
def _digrafid(text: str, keywords: tuple[str, str], buttons: str, leads: tuple[bool, ...]) -> str:
    """Each button's character goes to the end of its alphabet, and a hash takes its place."""
    parts = zip(keywords, leads, buttons, strict=True)
    return digrafid(text, *[keyed(word, lead).replace(c, HASH) + c for word, lead, c in parts])


def decrypt(
    top: str,
    one: str,
    two: str,
    setup: str,
    start: str,
    plugs: str,
    buttons: str,
    scytale: str,
    *leads: bool,
) -> Iterator[str]:
    yield (text := _digrafid(top, (one, two), buttons, leads))
    yield (text := restored(text, columnar(scytale)))
    yield enigma(text, setup, start, plugs)


def encrypt(word: str, random: Random, scytale: str, *leads: bool) -> Shown:
    keywords = random_word(random), random_word(random)
    setup = random.choice(list(REFLECTORS)) + "".join(random.sample(list(ROTORS), 3))
    start, buttons = "".join(random.choices(LETTERS, k=3)), random.choices(LETTERS + HASH, k=2)
    plugs = "".join(random.sample(LETTERS, 2 * random.randint(3, 5)))
    text = in_order(enigma(word, setup, start, plugs), columnar(scytale))
    top = _digrafid(text, keywords, "".join(buttons), leads)
    return top, *keywords, setup, start, plugs, "".join(buttons)


def _are_distinct(text: str) -> bool:
    return len(set(text)) == len(text)


CIPHER = Cipher(
    ("Digrafid", "Scytale", "Enigma"),
    decrypt,
    encrypt,
    (
        Setting(_SCYTALES, lambda edgework: _SCYTALES[int(edgework.character(1), 36) % 4]),
        Setting((False, True), lambda edgework: FROM_ONE.index(edgework.first_letter) % 2 == 1),
        Setting((False, True), lambda edgework: FROM_ONE.index(edgework.letters[-1:]) % 2 == 0),
    ),
    (
        Guard((3,), _are_distinct, "No rotor comes twice"),
        Guard((5,), _are_distinct, "No letter is in two pairs"),
        Guard((5,), lambda plugs: len(plugs) % 2 == 0, "One pair lacks a letter"),
    ),
)
