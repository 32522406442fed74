"""Combinators that declare each phrase once, for the parser, the recognisers and help."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

Meaning = tuple[object, ...]
"""The marks that a sentence leaves, in order."""


@dataclass(frozen=True, eq=False)
class Word:
    text: str


@dataclass(frozen=True, eq=False)
class Typed:
    """One written token that nobody says, such as `1*01`. `read` returns None to decline it."""

    pattern: str
    read: Callable[[str], Meaning | None]
    own_marks: Meaning = ()
    """Those that it may leave and no word does."""


@dataclass(frozen=True, eq=False)
class Mark:
    """Matches no word, and adds to the meaning."""

    meaning: object


@dataclass(frozen=True, eq=False)
class Series:
    parts: tuple["Phrase", ...]


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple["Phrase", ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    """Once or more."""

    part: "Phrase"

    @cached_property
    def again(self) -> "Phrase":
        return optional(self)


@dataclass(frozen=True, eq=False)
class Rare:
    """A phrase that needs better evidence: `cost` more, in nats. An idiom needs less."""

    part: "Phrase"
    cost: float


Phrase = Word | Typed | Mark | Series | Choice | Repeat | Rare
NOTHING = Series(())
NEVER = Choice(())


def series(*parts: Phrase | str) -> Phrase:
    return _phrase(parts[0]) if len(parts) == 1 else Series(tuple(map(_phrase, parts)))


def choice(*options: Phrase | str) -> Choice:
    return Choice(tuple(map(_phrase, options)))


def optional(*parts: Phrase | str) -> Choice:
    return choice(NOTHING, series(*parts))


def repeat(*parts: Phrase | str) -> Repeat:
    return Repeat(series(*parts))


def rare(part: Phrase | str, cost: float = 2.0) -> Rare:
    return Rare(_phrase(part), cost)


def means(meaning: object, *ways: Phrase | str) -> Phrase:
    """Any of the ways to say one thing. Help shows the first."""
    return series(choice(*ways), Mark(meaning))


def idiom(*ways: Phrase | str) -> Rare:
    """Words that are taken together, whatever each might mean alone."""
    return Rare(choice(*ways), -3.0)


def any_of(ways: str) -> Choice:
    """Any of several texts, with commas between them."""
    return choice(*ways.split(","))


def ways_of(ways: Phrase | str) -> Phrase:
    """Text is a list, as for `any_of`."""
    return any_of(ways) if isinstance(ways, str) else ways


@cache
def muted(phrase: Phrase) -> Phrase:
    """The same words, meaning nothing."""
    match phrase:
        case Mark():
            return NOTHING
        case Typed(pattern, read):
            return Typed(pattern, lambda token: None if read(token) is None else ())
        case Series(parts) | Choice(parts):
            return type(phrase)(tuple(map(muted, parts)))
        case Repeat(part) | Rare(part):
            return replace(phrase, part=muted(part))
    return phrase


def table(ways: Mapping[str, object]) -> Choice:
    return choice(*(means(meaning, way) for way, meaning in ways.items()))


def example(phrase: Phrase) -> str:
    """The phrase's plainest wording."""
    match phrase:
        case Word(text):
            return text
        case Series(parts):
            return " ".join(filter(None, map(example, parts)))
        case Choice((part, *_)) | Repeat(part) | Rare(part):
            return example(part)
    return ""


def words_of(phrase: Phrase) -> frozenset[str]:
    return frozenset(leaf.text for leaf in _leaves(phrase) if isinstance(leaf, Word))


def marks_of(phrase: Phrase) -> list[object]:
    leaves = list(_leaves(phrase))
    typed = (mark for leaf in leaves if isinstance(leaf, Typed) for mark in leaf.own_marks)
    return [*(leaf.meaning for leaf in leaves if isinstance(leaf, Mark)), *typed]


def _leaves(phrase: Phrase) -> Iterator[Phrase]:
    waiting, seen = [phrase], set()
    while waiting:
        if (each := waiting.pop()) in seen:
            continue
        seen.add(each)
        match each:
            case Series(parts) | Choice(parts):
                waiting += reversed(parts)
            case Repeat(part) | Rare(part):
                waiting.append(part)
            case _:
                yield each


def _phrase(part: Phrase | str) -> Phrase:
    """Text stands for its words in order; `a|b` is either word, and `a?` may be left out."""
    return _from_text(part) if isinstance(part, str) else part


@cache
def _from_text(text: str) -> Phrase:
    slots: list[Phrase] = []
    for slot in text.split():
        words = [Word(word) for word in slot.removesuffix("?").split("|")]
        either = words[0] if len(words) == 1 else Choice(tuple(words))
        slots.append(optional(either) if slot.endswith("?") else either)
    return slots[0] if len(slots) == 1 else Series(tuple(slots))
