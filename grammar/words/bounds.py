"""A count that is given by comparison, as in "more than two" or "three or less"."""

from collections.abc import Iterator

from grammar.syntax.phrases import Phrase, any_of, choice, idiom, means, optional, series
from grammar.words.marks import Bound
from grammar.words.values import TYPED_COMMA, said

_ABOVE = any_of("more|greater than, over, above")
_BELOW = any_of("less|fewer than, under, below")
_DENIAL = optional(idiom(series("no", TYPED_COMMA)))
"""As in "no, more than two", which is not "no more than two"."""


def _around(count: int) -> Iterator[Phrase]:
    number = said(count)
    yield means(Bound(least=count + 1), series(_DENIAL, _ABOVE, number))
    yield means(
        Bound(least=count),
        series(any_of("at least, minimum"), number),
        series(number, any_of("or more, and up, at least, minimum")),
        idiom(series("no|not", _BELOW, number)),
    )
    yield means(
        Bound(most=count),
        series(any_of("at most, maximum"), number),
        series(number, any_of("or less|fewer, at most, max|maximum|tops")),
        idiom(series("no|not", _ABOVE, number)),
    )
    if count:
        yield means(Bound(most=count - 1), series(_DENIAL, _BELOW, number))


BOUND = choice(*(way for count in range(9) for way in _around(count)))
