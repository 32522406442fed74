"""Edgework as Twitch Plays writes it, and as players type it."""

import re

from grammar.syntax.phrases import Mark, Meaning, Typed, choice, optional, rare, repeat, series
from grammar.words.marks import Item, Listing, Name, Op, Refusal, Value
from grammar.words.roles import CARRIERS, OPERATORS
from grammar.words.values import characters
from grammar.words.weighing import VALUE_WORDS

LABELS = tuple("BOB CAR CLR FRK FRQ IND MSA NSA SIG SND TRN NLL".split())
_SERIAL = r"(?=.*\d)(?=.*[a-z])[a-z\d]{6}"
_BATTERIES = r"\b(\d\d?) ?b(?: ?\d\d? ?h)?\b"
_HOLDERS = r"\b(\d\d?)x\[(empty|\d\d?)\]"
_PLATE = r"\[[^\[\]]*\]"
_IN_WORDS = r"\b(batter|indicator|ports?\b|\d+ in \d|parallel|serial|dvi|ps/?2|rj|rca|stereo)"
_NO_PORTS = "empty plate stereo video d two forty five".split()


def _ports(plate: str) -> Meaning:
    names = [name for name in re.findall(r"[a-z][a-z\d/-]*", plate) if name not in _NO_PORTS]
    return (Listing("ports"), *(Item("ports", name.split("-")[0]) for name in names))


def _indicator(token: str) -> Meaning:
    return (Item("indicators", token[-3:].upper(), "lit" if token[0] == "*" else "unlit"),)


def _batteries(line: str) -> int:
    holders = re.findall(_HOLDERS, line)
    plain = re.search(_BATTERIES, line)
    odd = sum(int(times) * int(held) for times, held in holders if held != "empty")
    return odd + (int(plain[1]) if plain else 0)


def _twitch_line(line: str) -> Meaning | None:
    """A section that is left out means none of that kind, so one that cannot be read spoils all."""
    plates = re.findall(_PLATE, re.sub(_HOLDERS, " ", line))
    rest = re.sub(rf"{_HOLDERS}|{_BATTERIES}|{_PLATE}|\([^()]*\)|\bunlit\b", " ", line)
    labels: list[str] = []
    serial: Meaning = ()
    for section in re.sub(r"\blit\s+", "*", rest).split("//"):
        words = re.findall(r"[^\s,.:;]+", section)
        if words and re.fullmatch(_SERIAL, words[-1]):
            serial = (Name("serial"), *characters(words[-1]))
            words = words[:-2] if words[-2:-1] == ["serial"] else words[:-1]
        if re.search(_IN_WORDS, " ".join(words)):
            return (Refusal("I cannot read that line: give each piece by itself."),)
        if all(re.fullmatch(r"\*?[a-z]{3}", word) for word in words):
            labels += words
    if not (serial or plates or labels or _batteries(line)):
        return None
    counts = {
        "batteries": _batteries(line),
        "indicators": len(labels),
        "ports": sum(len(_ports(plate)) - 1 for plate in plates),
    }
    holders = re.search(r"\b\d\d? ?b ?(\d\d?) ?h\b", line)
    if holders and not re.search(_HOLDERS, line):
        counts["holders"] = int(holders[1])
    return (
        *serial,
        *(mark for slot, count in counts.items() for mark in (Name(slot), Value(count))),
        *(mark for label in labels for mark in _indicator(label)),
        *(mark for plate in plates for mark in _ports(plate)),
        # A covered widget may be of any kind.
        *((Op.DOUBT,) if re.search(r"\bhidden\b", line) else ()),
    )


def _initial(token: str) -> Meaning | None:
    return None if token in CARRIERS | OPERATORS | VALUE_WORDS else (Value(token[0].upper()),)


INITIAL = rare(Typed("[a-z]{3,}", _initial), 2.2)
"""A word of an alphabet that the player made up. Only where nothing but a letter can stand."""
TYPED_SERIAL = Typed(_SERIAL, lambda token: (Name("serial"), *characters(token)))
_TYPED_PLATE = Typed(_PLATE, _ports)
PASTED = choice(
    Typed(r".*//.*", _twitch_line),
    _TYPED_PLATE,
    series(_TYPED_PLATE, repeat(_TYPED_PLATE), Mark(Listing("ports", whole=True))),
    Typed(rf"\*({'|'.join(LABELS).lower()})", _indicator),
    rare(TYPED_SERIAL, -3.0),
    series(
        Typed(r"\d\d?b", lambda token: (Name("batteries"), Value(int(token[:-1])))),
        optional(Typed(r"\d\d?h", lambda token: (Name("holders"), Value(int(token[:-1]))))),
    ),
)
