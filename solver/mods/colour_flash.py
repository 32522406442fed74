"""Colour Flash."""

from collections.abc import Iterable
from itertools import pairwise

from solver.ruling import Ruling

FLASHES = 8
COLOURS = ("red", "yellow", "green", "blue", "magenta", "white")
Colours = tuple[str, ...]
_Rule = tuple[str, list[int], str]
"""A button, the places from 1 at which it may be pressed, and why."""


def press(words: Colours, inks: Colours) -> Ruling[str] | None:
    """As "yes 8" or "no any". None for flashes that the game never shows."""
    if any(one == other for one, other in pairwise(zip(words, inks, strict=True))):
        return None
    button, places, reason = _RULES[inks[-1]](words, inks)
    when = "any" if len(places) == FLASHES else min(places, default=0)
    return Ruling(f"{button} {when}", f"the last colour is {inks[-1]}; {reason}") if when else None


def _where(holds: Iterable[bool]) -> list[int]:
    return [place for place, is_so in enumerate(holds, 1) if is_so]


def _of(colour: str, *lists: Colours) -> list[int]:
    return _where(colour in flash for flash in zip(*lists, strict=True))


def _written(word: str, ink: str, words: Colours, inks: Colours) -> list[int]:
    return _where(flash == (word, ink) for flash in zip(words, inks, strict=True))


def _mismatches(words: Colours, inks: Colours) -> list[int]:
    return _where(word != ink for word, ink in zip(words, inks, strict=True))


def _repeats(colours: Colours) -> bool:
    return any(one == other for one, other in pairwise(colours))


def _red(words: Colours, inks: Colours) -> _Rule:
    if words.count("green") >= 3:
        return "yes", _of("green", words, inks)[2:3], "three words are green, so the third green"
    if inks.count("blue") == 1:
        return "no", _of("magenta", words), "just one is coloured blue, so the word magenta"
    return "yes", _of("white", words, inks)[-1:], "no other rule fits, so the last white"


def _yellow(words: Colours, inks: Colours) -> _Rule:
    if _written("blue", "green", words, inks):
        return "yes", _of("green", inks)[:1], "there is blue in green, so the first coloured green"
    if any(_written("white", ink, words, inks) for ink in ("white", "red")):
        reason = "there is white in white or red, so the second mismatch"
        return "yes", _mismatches(words, inks)[1:2], reason
    return "no", [len(_of("magenta", words, inks))], "no other rule fits, so count the magentas"


def _green(words: Colours, inks: Colours) -> _Rule:
    if _repeats(words):
        return "no", [5], "a word comes twice running, so the fifth"
    if words.count("magenta") >= 3:
        return "no", _of("yellow", words, inks)[:1], "three words are magenta, so the first yellow"
    matches = _where(word == ink for word, ink in zip(words, inks, strict=True))
    return "yes", matches[:1], "no other rule fits, so a word in its own colour"


def _blue(words: Colours, inks: Colours) -> _Rule:
    if len(mismatches := _mismatches(words, inks)) >= 3:
        return "yes", mismatches[:1], "three or more are mismatches, so the first of them"
    if _written("red", "yellow", words, inks) or _written("yellow", "white", words, inks):
        reason = "there is red in yellow or yellow in white, so white in red"
        return "no", _written("white", "red", words, inks), reason
    return "yes", _of("green", words, inks)[-1:], "no other rule fits, so the last green"


def _magenta(words: Colours, inks: Colours) -> _Rule:
    if _repeats(inks):
        return "yes", [3], "a colour comes twice running, so the third"
    if words.count("yellow") > inks.count("blue"):
        reason = "more say yellow than are coloured blue, so the last word yellow"
        return "no", _of("yellow", words)[-1:], reason
    return "no", _of(words[6], inks)[:1], "no other rule fits, so the first coloured as word 7 says"


def _white(words: Colours, inks: Colours) -> _Rule:
    if inks[2] in words[3:5]:
        return "no", _of("blue", words, inks)[:1], "colour 3 is word 4 or 5, so the first blue"
    if _written("yellow", "red", words, inks):
        return "yes", _of("blue", inks)[-1:], "there is yellow in red, so the last coloured blue"
    return "no", list(range(1, FLASHES + 1)), "no other rule fits, so no at any time"


_RULES = dict(zip(COLOURS, (_red, _yellow, _green, _blue, _magenta, _white), strict=True))
