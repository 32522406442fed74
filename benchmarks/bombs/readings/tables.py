"""Mods whose answers are looked up in a table, by the edgework and a few words at most."""

from collections.abc import Iterator

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import Talk

_ALSO_CALLED = {
    "fire": "triangle pointing up",
    "water": "upside down triangle",
    "air": "upward triangle with a line through it",
    "earth": "triangle pointing down with a line",
    "venus": "the female symbol",
    "mars": "the male symbol",
    "neptune": "a trident",
    "gemini": "roman numeral two",
    "scorpio": "an m with an arrow",
    "aquarius": "two wavy lines",
    "sharp": "a hashtag",
    "mordent": "a zigzag",
    "turn": "a sideways s",
    "common time": "a big c",
    "cut time": "a c with a line through it",
    "fermata": "an arc over a dot",
    "clef": "alto clef",
    "square": "flat",
    "point": "triangle",
    "ticket": "concave",
    "mustard": "colonel mustard",
    "plum": "professor plum",
    "white": "mrs white",
    "spanner": "wrench",
    "dagger": "knife",
}


def _called(talk: Talk, *names: str) -> list[str]:
    habit = {name: talk.one_of(name, _ALSO_CALLED.get(name, name)) for name in names}
    return [habit[name] for name in names]


def astrology(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "astrology"
    yield ", ".join(_called(talk, shown["element"], shown["planet"], shown["sign"]))


def bitwise_operations(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("bitwise", "bitwise operations")
    yield talk.one_of("", "the operator is ", "it says ") + shown["operator"]


def blind_alley(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("blind alley", "i have blind alley")


def murder(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "murder"
    lines = [
        talk.one_of("", f"the {kind} are ") + ", ".join(_called(talk, *shown[kind]))
        for kind in ("suspects", "weapons")
    ]
    lines.append(talk.one_of("{} is red", "the body is in the {}", "{}").format(shown["body"]))
    yield from talk.random.sample(lines, len(lines))


def piano_keys(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("piano", "piano keys")
    yield ", ".join(_called(talk, *(symbol.replace("-", " ") for symbol in shown["symbols"])))


def safety_safe(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("safety safe", "next is the safety safe")


def shape_shift(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "shape shift"
    form = talk.one_of("{} {}", "left {}, right {}", "{} on the left and {} on the right")
    yield form.format(*_called(talk, shown["left"], shown["right"]))
