"""Mods that show letters."""

from collections.abc import Iterator

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import Talk


def adjacent_letters(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "adjacent letters"
    for place, row in zip(("top", "middle", "bottom"), shown["rows"], strict=True):
        yield talk.one_of("", f"{place} row ") + talk.values(row)


def alphabet(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("alphabet ", "alphabet, the letters are ") + talk.values(shown["letters"])


def anagrams(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("anagrams", "anagram")
    yield talk.one_of(f"the word is {shown['word'].lower()}", talk.values(shown["word"]))


def word_scramble(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("word scramble", "scramble")
    yield talk.run(shown["letters"])


def caesar_cipher(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield f"{talk.one_of('caesar cipher', 'caesar')} {talk.run(shown['letters'])}"


def text_field(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    lead = talk.one_of("", "the letter is ", "they're all ")
    yield f"text field, {lead}{talk.values(shown['letter'])}"
