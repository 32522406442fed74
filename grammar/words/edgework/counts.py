"""How players count any kind of widget, and begin or end a list of them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from grammar.syntax.phrases import (
    Mark,
    Phrase,
    Typed,
    any_of,
    choice,
    idiom,
    means,
    muted,
    optional,
    rare,
    series,
)
from grammar.words.bounds import BOUND
from grammar.words.marks import (
    Command,
    Item,
    Listing,
    Name,
    Op,
    Refusal,
    Value,
)
from grammar.words.tallies import SECOND_THOUGHT
from grammar.words.values import (
    TYPED_COMMA,
    said,
)

MOST_COUNTED = 20
NOUNS = {
    "batteries": "batteries|battery|batts|batt|bats",
    "indicators": "indicators|indicator|inds",
    "ports": "ports|port",
}
THE_ONE = "just|only the one"
NONE = "no|not|zero|without|none"


AND = optional(means(Op.AND, "and"))
COMMA = optional(TYPED_COMMA)
INEXACT = means(Refusal("I need the exact number."), muted(BOUND))


class Manner(Enum):
    """How the items in a line bear on those that are held."""

    ALSO = auto()
    """They take the place of none, even after a "wait"."""
    AGAIN = auto()
    """The next is one more of its name."""
    ANEW = auto()
    """They are the list from its start."""
    TICKED = auto()
    """They say nothing of what else there is."""


@dataclass(frozen=True)
class Only:
    """The items in the line, before it or after, end this list."""

    slot: str


@dataclass(frozen=True)
class Missed:
    """One was overlooked."""

    slot: str


def counted(mark: Callable[[int], Phrase]) -> Phrase:
    """A number of things, with the marks that each number leaves."""
    counting = (
        series(idiom(series(*map(said, range(1, n + 1)))), optional(idiom(said(n))), mark(n))
        for n in range(3, 7)
    )
    return choice(
        # "Oh, batteries" is no count.
        series(choice("zero", rare("nought|null|nil", 1.4), Typed("00?", lambda _: ())), mark(0)),
        *(
            series(rare(said(n), 1.0) if n > 10 else said(n), mark(n))
            for n in range(1, MOST_COUNTED + 1)
        ),
        *counting,
        series("one two", mark(2)),
        series("single|lone", mark(1)),
        rare(series(THE_ONE, mark(1)), -2),
        series("couple|pair", mark(2)),
        rare(series("a|an", mark(1)), 1.0),
    )


@cache
def items(slot: str, label: str = "", sort: str = "") -> Phrase:
    return counted(lambda n: Mark(Item(slot, label, sort, n)))


COUNT = choice(counted(lambda n: Mark(Value(n))), means(Value(0), "none|nil"))
_THAT_IS = any_of("that's, that is, those|these are")
_ALL_OF = any_of("all|it|everything|both for|of?, every, the lot|last for|of")
_EXCEPT = any_of("except for?, besides, apart|aside from, other than, but just|only")
CLOSING = means(
    Command.END,
    idiom(series(_THAT_IS, any_of("the lot, all|both of them, the last of them"))),
    rare(any_of("no others, just those, just these"), -1.0),
)
_PLACES = "left|right|top|bottom|back|front|side|end"


def count_of(slot: str) -> Phrase:
    nouns, name = NOUNS[slot], Mark(Name(slot))
    places = (
        series(items(slot, sort=place), nouns, "on|at", words, "side?")
        for place, words in {
            **{p: p for p in _PLACES.split("|")},
            "other": "other|opposite",
        }.items()
    )
    return choice(
        rare(series(name, SECOND_THOUGHT, COUNT, nouns), -1.0),
        rare(series(name, means(Value(0), NONE), nouns), -1.0),
        idiom(series(name, means(Value(0), "not|without|never a? single"), nouns)),
        rare(series(name, means(Value(0), "not even? one"), nouns, "anywhere|on"), -3.5),
        idiom(series(name, means(Value(1), "only a single|lone"), nouns)),
        rare(series(name, slot, choice(COUNT, means(Value(0), "nope"))), -0.7),
        idiom(series(name, slot, "it|there|we", means(Value(0), "not have|any", "none"))),
        series(name, choice(nouns, f"number of {nouns}"), optional("count")),
        rare(series(Mark(Op.MORE), name, COUNT, "more|extra|additional|other", nouns), -2.0),
        idiom(series(Mark(Op.MORE), name, means(Value(1), "another|extra"), nouns)),
        idiom(means(Listing(slot, whole=True), f"no|not more|other|further {nouns}")),
        idiom(means(Listing(slot, whole=True), series(_THAT_IS, _ALL_OF, nouns))),
        idiom(means(Only(slot), series(optional(_THAT_IS), "the? only", nouns))),
        rare(means(Only(slot), series(NONE, "other?", nouns, _EXCEPT)), -4.0),
        rare(means(Missed(slot), series("i? missed|forgot|overlooked a|an|one", nouns)), -4.0),
        rare(choice(*places), -0.8),
        rare(series(Mark(Op.TRAILING), name, nouns), 2.0),
    )


def none_of_them(slot: str) -> Phrase:
    return rare(series(Mark(Name(slot)), means(Value(0), "not see|have|find? any")), 1)
