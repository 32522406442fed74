"""3x3 Yellow Cipher."""

from functools import partial
from random import Random

from grammar.api import *
from grammar.api.fields import letters_field, numbers_field
from grammar.modules.ciphers.answering import play
from grammar.modules.ciphers.screens import Layout, Proof, Screen
from grammar.modules.mods.yellow.slots import (
    DETERMINANTS,
    MATRICES,
    PHRASES,
    TEXT,
    WHITE,
    determinant_in,
)
from solver.mods.ciphers.cipher import LENGTH
from solver.mods.ciphers.hill import MODULUS
from solver.mods.ciphers.keywords import random_answer
from solver.mods.ciphers.three_by_three import CIPHER, ENTRIES, working

_MATRIX = numbers_field(range(MODULUS), ENTRIES)
LAYOUT = Layout(
    CIPHER,
    (
        Screen(TEXT, 0, LENGTH, letters_field(LENGTH)),
        *(Screen(MATRICES, start, ENTRIES, _MATRIX, unit=3) for start in (0, ENTRIES)),
    ),
    tuple(
        Proof(slot, of, lambda words: (determinant_in(filled(words)),))
        for of, slot in enumerate(DETERMINANTS, 1)
    ),
    {0: WHITE},
    working,
)


def deal(random: Random, edgework: Edgework, word: str = "") -> Puzzle:
    key = CIPHER.key_for(edgework, random)
    text, page2, page3, *sizes = CIPHER.puzzle(word or random_answer(random), random, key)
    determinants: list[list[Cell]] = [
        [*["minus"] * (int(n) < 0), *map(int, str(abs(int(n))))]
        for n in (each[0] for each in sizes)
    ]
    return [
        {
            TEXT: text,
            MATRICES: (*page2, *page3),
            WHITE: [spoken(key[0])],
            **dict(zip(DETERMINANTS, determinants, strict=True)),
        }
    ]


_SIZE = choice("three by three", Typed("3x3", lambda _: ()))
MODULE = Module(
    **described(__file__),
    names=choice(
        rare("yellow cipher|ciphers", -3.0),
        rare(series(_SIZE, choice("yellow cipher?", "cipher")), -5.0),
        series("cipher", optional("yellow")),
        rare(series("yellow cipher", _SIZE, "one?"), -6.0),
    ),
    slots=(TEXT, MATRICES, *DETERMINANTS, WHITE),
    play=partial(play, LAYOUT),
    phrases=PHRASES,
    deal=deal,
    is_favoured=True,
)
