"""Gray Cipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import LETTERS
from solver.mods.ciphers.cipher import Cipher, Guard, Setting, Shown
from solver.mods.ciphers.codes import bit_switch, in_bit_switch
from solver.mods.ciphers.orders import columnar, in_order, restored
from solver.mods.ciphers.shifts import portax

_RANKS = "123456"
_ORDERS = """21453 21534 31524 31452 41523 41532 51234 51423 51432 23154 25134 24153
    34152 35124 45123 45132 54123 54132 24513 25413 34512 35214 35412 43512
    45213 53412 54213 24531 25431 34521 35421 43251 43521 45231 53421 54231""".split()
"""Of a letter's bits, by the serial's first character."""


def decrypt(top: str, flags: str, ranks: str, key: str, order: str) -> Iterator[str]:
    yield (text := bit_switch(top, flags, order))
    yield (text := restored(text, columnar(ranks)))
    yield portax(text, key)


def encrypt(word: str, random: Random, order: str) -> Shown:
    count, key = random.randint(2, len(_RANKS)), "".join(random.choices(LETTERS, k=3))
    ranks = "".join(random.sample(_RANKS[:count], count))
    return *in_bit_switch(in_order(portax(word, key), columnar(ranks)), order, random), ranks, key


CIPHER = Cipher(
    ("Bit Switch", "The columns", "Portax"),
    decrypt,
    encrypt,
    (Setting(_ORDERS, lambda edgework: _ORDERS[int(edgework.character(0), 36)]),),
    (
        Guard(
            (2,),
            lambda ranks: _RANKS.startswith("".join(sorted(ranks))),
            "The bottom screen must have each digit once, from one up",
        ),
    ),
)
