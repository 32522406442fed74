"""From a line of text to tokens, and the mending of those that are not quite words."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from rapidfuzz.distance import OSA

from solver.dictionary import is_english

COMMA = ","
_HESITATIONS = frozenset("um umm uh uhh er erm hmm ah".split())
FILLERS = _HESITATIONS | frozenset(
    """okay ok alright so and then the a an it's its i have got we there there's is are please like
    well right now with dash more""".split()
)
_RETRACTIONS = frozenset("no sorry actually wait oops i mean".split())
_IDIOMS = (["oh", "no"], ["one", "second"])
SPELLINGS = {
    "karnaugh": ("car no", "carnot", "car now"),
    "xray": ("x ray",),
    "foxtrot": ("fox trot",),
    "unlit": ("un lit",),
    "fower": ("foe er",),
    "niner": ("nine er",),
    "undo": ("un do",),
    **{word: (" ".join(word),) for word in "dvi ps rj rca ac usb vga hdmi pcmcia".split()},
}
"""Ordinary words that sound the same, for speech software that does not know ours."""
_HOMOPHONES = {
    "won": "one",
    "to": "two",
    "too": "two",
    "for": "four",
    "fore": "four",
    "ate": "eight",
    "o": "oh",
    "cereal": "serial",
    "knot": "not",
}
_TOKEN = re.compile(r"\[[^\[\]]{0,200}\]|(?<![\w-])-(?=\d)|[\w*]+(?:'\w+)?|[,.;:]")
_RESPELLED = {
    **{spelling: word for word, ways in SPELLINGS.items() for spelling in ways},
    "ps 2": "ps two",
    "ps2": "ps two",
    "rj 45": "rj forty five",
    "rj45": "rj forty five",
    "stereorca": "stereo rca",
    "3 x 3": "3x3",
    "3 by 3": "3x3",
    "readback": "read back",
    "alfa": "alpha",
    "juliett": "juliet",
    "whisky": "whiskey",
    "cypher": "cipher",
}
# Initialisms stay apart, since `a c` may be part of a typed serial.
_RESPELLING = re.compile(
    r"\b(?:{})\b".format(
        "|".join(
            way.replace(" ", r"[ /-]") for way, word in _RESPELLED.items() if way != " ".join(word)
        )
    )
)


def tokenize(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(str.maketrans("\u2019\u2212\u2013\u00d7\u2217", "'--x*"))
    if "//" in text:
        return [" ".join(text.split())]
    text = _RESPELLING.sub(lambda found: _RESPELLED[re.sub("[/-]", " ", found[0])], text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"\b(\d\d?b)(\d\d?h)\b(?<!\w{6})", r"\1 \2", text)
    text = re.sub(r"\b(hm|um|uh|er)[mhr]+\b", "um", text)
    names = {"-": "minus", ".": COMMA, ";": COMMA, ":": COMMA}
    return [names.get(token, token) for token in _TOKEN.findall(text)]


def is_small_talk(tokens: Sequence[str], vocabulary: frozenset[str], in_a_run: bool) -> bool:
    """Whether the words are likelier chat than input, even if they could be parsed."""
    words = [token for token in tokens if token != COMMA and token not in _HESITATIONS]
    kept = [word for word in words if word not in FILLERS]
    if kept in _IDIOMS or (in_a_run and kept != words and kept in (["oh"], ["one"])):
        return True
    # A real word is taken for a mishearing only among twice as many that were heard right.
    others = sum(len(word) > 1 and word not in vocabulary and is_english(word) for word in kept)
    return 3 * others > len(kept)


def is_retraction(tokens: Sequence[str]) -> bool:
    """Whether the words are only such as `no` or `sorry`, with nothing after them."""
    words = set(tokens) - {COMMA}
    return words <= _RETRACTIONS and bool(words - {"i"})


def after_retraction(tokens: tuple[str, ...]) -> tuple[str, ...] | None:
    """What follows an opening such as `no`, `sorry` or `I mean`. None if there is none."""
    rest = tuple(dropwhile(lambda token: token in _RETRACTIONS or token == COMMA, tokens))
    return rest if rest and is_retraction(tokens[: -len(rest)]) else None


def near_words(token: str, words: Iterable[str]) -> list[str]:
    """The words that a token may be a slip for. More than one is a tie."""
    if token in _HOMOPHONES:
        return [_HOMOPHONES[token]] if _HOMOPHONES[token] in words else []
    if len(token) < 3 or not token.isalpha():
        return []
    slips = 1 if len(token) < 7 else 2
    distances = {word: OSA.distance(token, word, score_cutoff=slips) for word in words}
    least = min(slips, *distances.values())
    return [word for word, distance in distances.items() if distance == least]
