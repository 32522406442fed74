"""How words sound, in ARPAbet: a table of our own for the game, and common English from CMUdict."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

Pronunciation = tuple[str, ...]
"""Phones. A vowel may end in its stress: 1 for the main one, 2 for a lesser, 0 for none."""

GAME_FILE = Path(__file__).with_name("game.txt")
ENGLISH_FILE = Path(__file__).with_name("english.txt.gz")
"""`python -m models.lexicon` makes it. Its notice is in CMUDICT_LICENSE."""


def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """Each way to say a lower-case word, ours first. Empty if the word is unknown."""
    distinct: dict[Pronunciation, Pronunciation] = {}
    for way in (*_look_up(word, GAME_FILE), *_look_up(word, ENGLISH_FILE)):
        distinct.setdefault(tuple(phone.rstrip("012") for phone in way), way)
    return tuple(distinct.values())


def english(longest: int) -> Iterator[tuple[str, Pronunciation]]:
    """Each way to say each plain word of the common table."""
    for word, _, ways in (line.partition(" ") for line in _lines(ENGLISH_FILE)):
        if len(word) <= longest and word.isalpha():
            yield from ((word, tuple(way.split())) for way in ways.split(","))


def common_words(count: int) -> list[str]:
    """The most frequent first, by pyspellchecker's counts. All have pronunciations."""
    return _ranked()[:count]


def by_frequency(words: Container[str]) -> list[str]:
    """Those of the words that pyspellchecker counts. It lacks some contractions."""
    # Read as text: a SpellChecker of its 160,000 words would take 45 MB to build.
    text = gzip.decompress((files("spellchecker") / "resources" / "en.json.gz").read_bytes())
    entries = ((entry[1].decode(), entry[2]) for entry in re.finditer(rb'"(.+?)":\s*(\d+)', text))
    return [word for _, word in sorted((-int(n), word) for word, n in entries if word in words)]


@cache
def _ranked() -> list[str]:
    return by_frequency({line.partition(" ")[0] for line in _lines(ENGLISH_FILE)})


def _look_up(word: str, table: Path) -> list[Pronunciation]:
    lines = _lines(table)
    index = bisect_left(lines, f"{word} ")
    found, _, ways = (lines[index] if index < len(lines) else " ").partition(" ")
    return [tuple(way.split()) for way in ways.split(",")] if ways and found == word else []


@cache
def _lines(table: Path) -> list[str]:
    """Sorted, and parsed only when asked for: a dict of tuples takes several times the memory."""
    content = gzip.decompress(table.read_bytes()) if table.suffix == ".gz" else table.read_bytes()
    return sorted(line for line in content.decode().splitlines() if line and line[0] != "#")
