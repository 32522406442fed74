"""How a line is cut into the pieces that the neural voice renders and keeps.

Values are said one by one, so that a few dozen checked recordings make up any row or answer.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from voice.audio.phonemes import NUMBER_WORDS, phonemes, words_of

VALUES = (
    *"star red blue yellow green black white up down left right cut skip point".split(),
    *NUMBER_WORDS,
    *"""alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar
    papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""".split(),
    *(f"{letter}." for letter in ascii_lowercase),
)
OPENINGS = Path(__file__).with_name("openings.txt")
"""Lines that replies start with, as `python -m benchmarks.voices openings` finds."""
_SHORTEST_RUN = 3
_MOST_WORDS = 12
_CLAUSE = re.compile(r"(.+?)(?:([,.:;?!])(?!(?<=\d\.)\d)|$)", re.DOTALL)
_RUNS_TOGETHER = re.compile(r"(?<=[a-z]) (?=A[,.?])|(?:(?<=[Uu]h uh)|(?<=[Uu]h huh)) (?=[a-z])")
"""Without a breath, "red A" is heard as "ready", and "uh uh" is lost in the next word."""
_PAUSES = {"": 0.0, ",": 0.1, ":": 0.12, ";": 0.15}
_FULL_STOP = 0.2

CARRIERS = (
    ("nˈaʊ, ", ", tˈuː."),
    ("nˈaʊ, ", "."),
    ("ðˈat. ", "."),
    ("ðˈat, ", ", tˈuː."),
    ("wˈʌn, ", ", ˈeɪt."),
    ("lˈʊk, ", ","),
    ("", ", tˈuː."),
    ("", "."),
)
"""The model learned from sentences and garbles a lone word, so it says one between these."""
_BETTER = {
    1: "balloon fourth k. lima n. q. s. thirteen v. would",
    2: "a. charlie j. l. label_four oscar p. pitchfork uh_huh zulu",
    3: "hollow_star label_one skip xray",
    4: "blank blue curly_q. double_k. e. g. i. o. other tango up vector yes z.",
    5: """alpha copyright euro fifth forward_c. golf halls india lambda omega pumpkin quebec
        sierra thing train_tracks y.""",
    6: "about boxes brick label_three small steak sting their",
    7: """bistro bottom_right c. cursive_h. delta h. hold label_two papa shell sixth smiley_face
        u. uh_uh""",
}
"""Pieces that are clearer in another carrier, as `python -m benchmarks.voices --takes` finds."""
_CHOSEN = {
    piece.replace("_", " "): carrier for carrier, each in _BETTER.items() for piece in each.split()
}


class Take(NamedTuple):
    before: str
    phonemes: str
    after: str


def take_of(words: list[str], mark: str) -> Take:
    if len(words) > 2:
        return Take("", phonemes(words), mark if mark in (".", "?") else ",")
    before, after = CARRIERS[_CHOSEN.get(" ".join(words), 0)]
    return Take(before, phonemes(words), after)


def takes_of(text: str) -> list[Take]:
    return [take_of(words, mark) for words, mark in pieces(text)]


def often_said() -> tuple[str, ...]:
    """What to render ahead. The rest of a reply is rendered while its opening is played."""
    texts = ("Ready.", "Press", *VALUES, *OPENINGS.read_text("utf-8").splitlines())
    return tuple({takes_of(text)[0]: text for text in texts}.values())


def pieces(text: str) -> Iterator[tuple[list[str], str]]:
    """The words of each piece, and the mark that ends it, if any."""
    text = _RUNS_TOGETHER.sub(", ", re.sub(r"(?i)\bx[- ]ray\b", "xray", text))
    for clause, mark in _CLAUSE.findall(text):
        parts = list(_split(words_of(clause)))
        yield from ((part, mark if part is parts[-1] else "") for part in parts)


def pause_after(mark: str) -> float:
    return _PAUSES.get(mark, _FULL_STOP)


def _split(words: list[str]) -> Iterator[list[str]]:
    phrase: list[str] = []
    for is_value, group in groupby(words, VALUES.__contains__):
        run = list(group)
        if is_value and len(run) >= min(_SHORTEST_RUN, len(words)):
            yield from _in_breaths(phrase)
            yield from ([word] for word in run)
            phrase = []
        else:
            phrase += run
    yield from _in_breaths(phrase)


def _in_breaths(words: list[str]) -> Iterator[list[str]]:
    return (words[start : start + _MOST_WORDS] for start in range(0, len(words), _MOST_WORDS))
