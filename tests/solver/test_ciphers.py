"""The colour ciphers, against puzzles whose answers an independent implementation gave."""

import re
from importlib import import_module
from random import Random
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.edgework import Edgework
from solver.mods.ciphers.checking import faults, is_borne_out, solution, words
from tests.talk import cases

PUZZLES = cases("cipher-puzzles")
COLOURS = sorted({puzzle["module"].removesuffix("_cipher") for puzzle in PUZZLES})
CIPHERS = {
    name: import_module(f"solver.mods.ciphers.{name}").CIPHER
    for name in (*COLOURS, "three_by_three")
}
NUMERALS = "I II III IV V VI VII VIII".split()


def screens(puzzle):
    shown = puzzle["shown"]
    texts = [text for text in shown["page1"] + shown["page2"] if text]
    if "buttons" in shown:
        reflector, *rotors = texts[3].split("-")
        setup = reflector + "".join(str(NUMERALS.index(each) + 1) for each in rotors)
        return (*texts[:3], setup, texts[4], texts[5].replace("-", ""), "".join(shown["buttons"]))
    return tuple(t if t.isalnum() else tuple(map(int, re.findall(r"\d+", t))) for t in texts)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle["answers"][0])
def test_each_puzzle_with_its_edgework(puzzle):
    cipher, shown = CIPHERS[puzzle["module"].removesuffix("_cipher")], screens(puzzle)
    found = solution(cipher, shown, cipher.key_for(Edgework(**puzzle["edgework"]), Random()))
    assert [found.word] == puzzle["answers"]
    assert is_borne_out(cipher, found)
    assert faults(cipher, shown) == []


def test_a_tie_gives_each_of_its_words():
    found = words(CIPHERS["gray"], ("WCMLHW", "101010", "21", "KUG"), CIPHERS["gray"].keys)
    assert {each.word for each in found} == {"PUSHED", "RUSHED"}


@pytest.mark.parametrize("name", CIPHERS)
@settings(max_examples=40)
@given(word=st.text(ascii_uppercase, min_size=6, max_size=6), seed=st.integers(0, 10**6))
def test_decrypting_undoes_encrypting(name, word, seed):
    cipher, random = CIPHERS[name], Random(seed)
    key = random.choice(cipher.keys)
    shown = cipher.puzzle(word, random, key)
    assert (solution(cipher, shown, key).word, faults(cipher, shown)) == (word, [])
