"""What a screen may really show, if one thing on it was misheard or misread."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from typing import Any

from grammar.api.fields import Field, read_digits
from grammar.modules.ciphers.screens import Layout
from grammar.words.sounds import near_in_sound
from solver.dictionary import six_letter_words
from solver.mods.ciphers.alphabets import LETTERS
from solver.mods.ciphers.checking import Solution, faults, fitting_keys, mends
from solver.mods.ciphers.cipher import Key, Screen, Shown
from solver.mods.ciphers.keywords import is_word


def _changed(text: Any, field: Field) -> Iterator[Screen]:
    def one(cell: object) -> Any:
        return str(cell) if isinstance(text, str) else (cell,)

    for at, place in enumerate(field.places[: len(text)]):
        yield from (text[:at] + one(cell) + text[at + 1 :] for cell in place)
    if isinstance(text, str) and len(set(field.places)) == 1:
        yield from (text[:n] + text[n + 1] + text[n] + text[n + 2 :] for n in range(len(text) - 1))
    if field.reads is read_digits and len(text) < len(field.places):
        # A recogniser loses one of a run.
        yield from (text[: at + 1] + text[at:] for at in range(len(text)))


def _other_words(word: str, field: Field) -> Iterator[Screen]:
    alike = (each.upper() for each in near_in_sound(word.lower()))
    one_off = (word[:at] + c + word[at + 1 :] for at in range(len(word)) for c in LETTERS)
    endings = (word[:-1], word[:-2], *(word + each for each in ("S", "D", "ED")))
    others = (*alike, *one_off, *endings)
    return (each for each in others if field.fits(len(each)) and is_word(each))


def changes(layout: Layout, shown: Shown, screens: Sequence[int]) -> Iterator[Shown]:
    for at in screens:
        field, text = layout.screens[at].field, shown[at]
        others = _other_words(str(text), field) if field.is_a_word else _changed(text, field)
        for other in dict.fromkeys(others):
            if other != text:
                yield (*shown[:at], other, *shown[at + 1 :])


def _suspects(
    layout: Layout, shown: Shown, keys: tuple[Key, ...]
) -> Iterator[tuple[list[int], tuple[Key, ...]]]:
    """Groups of screens, the likeliest first, each with the keys that are worth trying."""
    cipher = layout.cipher
    needed = [at for at, screen in enumerate(layout.screens) if screen.is_needed(shown)]
    if broken := faults(cipher, shown):
        yield [at for at in needed if all(at in guard.screens for guard in broken)], keys
    elif cipher.hidden:
        sources, fitting = cipher.hidden.screens, fitting_keys(cipher, shown, keys)
        yield [at for at in needed if at not in sources and fitting], fitting
        yield list(sources), keys
    else:
        yield needed, keys


@lru_cache(maxsize=32)
def mended(layout: Layout, shown: Shown, keys: tuple[Key, ...]) -> tuple[Solution, ...]:
    """Those changes of one thing that give a word."""
    groups = _suspects(layout, shown, keys)
    found = (tuple(mends(layout.cipher, changes(layout, shown, at), own)) for at, own in groups)
    return next(filter(None, found), ())


def rarity(word: str) -> float:
    """In nats. The game's words are common ones, though not by far."""
    return -log(six_letter_words()[word]) / 2
