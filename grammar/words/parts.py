"""Naming a part of a slot: `row two`, `the last one`, `next page`."""

from grammar.syntax.phrases import (
    Mark,
    Phrase,
    any_of,
    choice,
    idiom,
    means,
    optional,
    rare,
    series,
)
from grammar.syntax.prices import PRICES
from grammar.words.marks import Axis, Index, Op, Part, Same
from grammar.words.values import ORDINALS, said, spoken

_PLACES: dict[Index, str] = {
    0: "top|topmost|upper|uppermost",
    -1: "last|final|bottom|lowest|lower|bottommost",
    "middle": "middle|centre|center",
    "next": "next|following",
}
_SIDES: dict[Index, str] = {0: "left|leftmost", -1: "right|rightmost"}
_UNDER = "under|below|beneath|underneath|after"
_FROM_START = optional(any_of("from top|left, down, across, in, along"))
_ALSO_LAST = optional(rare("and last|final", -2))
_FROM_END = any_of("from bottom|end|right|last, to last, last, up")
PLACE_WORDS = frozenset((*ORDINALS, "top", "bottom", "middle", "last"))
TRAILING = means(Op.TRAILING, "on|at|in|for|is")


def numbered(axis: Axis, nouns: str, count: int, first: int = 1) -> Phrase:
    """Parts called by their noun. `first` is the number that the player gives to the first."""
    places = [*_PLACES.items(), *(_SIDES.items() if axis is Axis.CELL else ())]
    return choice(
        *(
            means(
                Part(axis, number - first),
                rare(series(nouns, "number?", said(number)), PRICES["a part by its number"]),
                rare(
                    series(ORDINALS[number - 1], _ALSO_LAST, nouns, _FROM_START),
                    PRICES["a part by its place"],
                ),
            )
            for number in range(first, first + count)
        ),
        *(
            rare(means(Part(axis, index), f"{words} {nouns}"), PRICES["a part by its place"])
            for index, words in places
        ),
        idiom(
            means(
                Part(axis, -2),
                series("second", _FROM_END, nouns),
                series("second", nouns, _FROM_END),
            )
        ),
        means(Part(axis, "next"), f"new|another {nouns}", f"{nouns} under|below|after that|it"),
        rare(means(Part(axis, "this"), f"this|that|same {nouns}"), PRICES["this part"]),
        rare(f"on|in this|that {nouns}", PRICES["a part named in passing"]),
    )


def unnumbered(count: int, taken: frozenset[str]) -> Phrase:
    """Parts called by their place alone, unless the word has another use in the module."""
    one = optional(
        choice(
            rare("one", PRICES["one, after a place"]),
            rare("one is|was|says|goes|reads|has", PRICES["one is, after a place"]),
        )
    )
    places: list[tuple[Index, str]] = [
        *enumerate(ORDINALS[:count]),
        *((index, word) for index, words in _PLACES.items() for word in words.split("|")),
        *(("next", f"{word} that|it?") for word in ("under", "below", "beneath", "underneath")),
    ]
    runs: list[tuple[Index, int, str]] = []
    for size in (2, 3):
        runs += [(0, size, "first|top"), (-size, size, "last|bottom"), ("next", size, "next")]
    counted = rare(
        "are|both|letters|digits|numbers|rows|wires", PRICES["the noun of several parts"]
    )
    several = (
        means(
            Part(Axis.ANY, index, size),
            series(
                words,
                said(size),
                counted if index == "next" and spoken(size) in taken else optional(counted),
            ),
        )
        for index, size, words in runs
    )
    return choice(
        *(
            means(Part(Axis.ANY, index), series(words, one, _FROM_START))
            for index, words in places
            if words.split()[0] not in taken
        ),
        *(
            means(Part(Axis.ANY, n), series("number", said(n + 1)))
            for n in range(count)
            if "number" not in taken
        ),
        *(
            rare(
                means(Part(Axis.ANY, n), series(said(n + 1), "is")),
                PRICES["a bare number as a part"],
            )
            for n in range(count)
            if "one" not in taken
        ),
        means(Part(Axis.ANY, -2), series("second", one, _FROM_END, one)),
        idiom(means(Part(Axis.ANY, -1), "the end one")),
        rare(
            means(Part(Axis.ANY, "next"), f"one {_UNDER} that|it", f"the one {_UNDER}"),
            PRICES["the one under that"],
        ),
        rare(choice(*several), PRICES["several parts at once"]),
    )


ENDS = choice(
    means(Part(Axis.EDGE, 0), "starts|begins|start|begin with"),
    means(Part(Axis.EDGE, -1), "ends|end|finishes with|in|on", "at the? end"),
)


def copies(nouns: str, count: int) -> Phrase:
    """`same as row two`, `same again`."""
    same = any_of("same, identical, ditto, a copy, repeats, matches")
    earlier = choice("before|above", f"previous|last {nouns}|one?", "one before|above", "again")
    named = (
        means(Same(n), series(nouns, said(n + 1)), f"{ORDINALS[n]}{'|top' * (n == 0)} {nouns}|one?")
        for n in range(count)
    )
    return choice(
        rare(series(same, "as|to|of?", choice(*named)), PRICES["the same as a named part"]),
        series(same, optional("as|to?", earlier), Mark(Same())),
    )


def onwards(part: Phrase) -> Phrase:
    return rare(series(means(Op.ONWARDS, "from"), part), PRICES["from a part onwards"])
