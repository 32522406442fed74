"""Mods that are about numbers."""

from collections.abc import Iterator

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import NUMBERS, Talk

_CHARACTERS = {
    ":": ("colon",),
    "=": ("equals", "equals sign"),
    "(": ("open", "open bracket", "left paren"),
    ")": ("close", "close bracket", "right paren"),
    "|": ("pipe", "bar", "line"),
    "+": ("plus",),
    "-": ("minus",),
}
_CORNERS = ("top left", "top right", "bottom left", "bottom right")


def _two_digits(talk: Talk, number: int) -> str:
    return talk.one_of(str(number), " ".join(NUMBERS[digit] for digit in divmod(number, 10)))


def connection_check(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "connection check"
    pairs = [talk.values(pair) for pair in shown["pairs"]]
    if talk.random.random() < 0.3:
        yield from (f"{corner} is {pair}" for corner, pair in zip(_CORNERS, pairs, strict=True))
    else:
        yield talk.one_of(" ", ", ").join(pairs)


def emoji_math(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "emoji math"
    names = {character: talk.one_of(*ways) for character, ways in _CHARACTERS.items()}
    yield talk.one_of(" ", ", ").join(names[character] for character in shown["display"])


def fast_math(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "fast math"
    yield from map(talk.values, shown["pairs"])


def fizzbuzz(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("fizzbuzz", "fizz buzz")
    form = talk.one_of("{0} {1}", "{0}, {1}", "{1} in {0}")
    for colour, number in shown["rows"]:
        yield form.format(colour.replace("blue", talk.one_of("blue", "cyan")), talk.run(number))


def lettered_keys(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield f"{talk.one_of('lettered keys', 'letter keys')}, {_two_digits(talk, shown['number'])}"


def skewed_slots(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "skewed slots"
    yield talk.run(shown["digits"])


def two_bits(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "two bits"
    for response in shown["responses"]:
        yield talk.one_of("", "result ") + _two_digits(talk, response)
