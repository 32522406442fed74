"""Violet Cipher. Its keyed alphabet is a ring, so no edgework bears on it."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import keyed
from solver.mods.ciphers.cipher import LENGTH, Cipher, Shown
from solver.mods.ciphers.keywords import random_word
from solver.mods.ciphers.orders import in_order, restored, route
from solver.mods.ciphers.shifts import porta, quagmire


def decrypt(top: str, key: str, number: str, keyword: str) -> Iterator[str]:
    yield (text := porta(top, key))
    yield (text := restored(text, route(number)))
    yield quagmire(text, key, keyed(keyword, True))


def encrypt(word: str, random: Random) -> Shown:
    key, keyword = random_word(random, LENGTH), random_word(random)
    number = random.choice("12") + random.choice("123456")
    text = in_order(quagmire(word, key, keyed(keyword, True), encipher=True), route(number))
    return porta(text, key), key, number, keyword


CIPHER = Cipher(("Porta", "The route", "Quagmire"), decrypt, encrypt)
