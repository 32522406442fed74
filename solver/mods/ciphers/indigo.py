"""Indigo Cipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import ImpossibleError, keyed
from solver.mods.ciphers.cipher import LENGTH, Cipher, Guard, Hidden, Setting, Shown
from solver.mods.ciphers.codes import (
    GATES,
    SIX_BITS,
    before_a_gate,
    fractionated_morse,
    gates_for,
    through_a_gate,
)
from solver.mods.ciphers.keywords import random_word
from solver.mods.ciphers.shifts import condi


def decrypt(
    top: str,
    morse: str,
    keyword: str,
    own: str,
    other: str,
    equation: tuple[int, ...],
    leads: bool,
    shift: int,
) -> Iterator[str]:
    ring = keyed(keyword, leads)
    yield (key := fractionated_morse(morse, ring))
    if len(key) != LENGTH:
        raise ImpossibleError
    yield (text := condi(top, ring, shift))
    yield through_a_gate(text, key, (own, other), GATES[gates_for(equation)[0]])


def _is_fair(equation: tuple[int, ...]) -> bool:
    """The two inputs hold all four pairs of bits, so that just one gate fits."""
    a, b, _ = equation
    return all((a & b, a & ~b, b & ~a, SIX_BITS & ~(a | b))) and bool(gates_for(equation))


def encrypt(word: str, random: Random, leads: bool, shift: int) -> Shown:
    keyword, gate = random_word(random), random.choice(list(GATES.values()))
    a, b = random.choices(range(SIX_BITS), k=2)
    if not _is_fair(equation := (a, b, gate(a, b) & SIX_BITS)):
        raise ImpossibleError
    ring, (text, key, *flags) = keyed(keyword, leads), before_a_gate(word, gate, random)
    morse = fractionated_morse(key, ring, encipher=True)
    return condi(text, ring, shift, encipher=True), morse, keyword, *flags, equation


CIPHER = Cipher(
    ("Fractionated Morse", "Condi", "The gate"),
    decrypt,
    encrypt,
    (
        Setting((False, True), lambda edgework: edgework.ports % 2 == 1),
        Setting(range(26), lambda edgework: sum(edgework.digits) % 26),
    ),
    (Guard((5,), _is_fair, "No gate gives that equation"),),
    Hidden((1, 2), lambda key: len(key) == LENGTH),
)
