"""Black Cipher."""

from collections.abc import Iterator
from itertools import takewhile
from string import ascii_uppercase

from grammar.api import *
from grammar.api.fields import Ahead, Field, Piece, letters_field, read_digits, read_letters
from grammar.modules.ciphers.colours import KEYWORD, TOP, colour_cipher, echoed
from grammar.modules.ciphers.wording import VALUES, at_field
from grammar.words.values import LETTER, TYPED_COMMA, is_a_word
from solver.mods.ciphers.black import CIPHER, HASH

_NUMERALS = dict(zip("I II III IV V VI VII VIII".split(), range(1, 9), strict=True))
_SPELLED = 0.5


def _read_setup(ahead: Ahead, field: Field) -> Iterator[Piece]:
    """A numeral may be said as a number, or spelled."""
    strokes = "".join(map(str, takewhile(("I", "V").__contains__, ahead)))
    for numeral, number in _NUMERALS.items():
        if strokes.startswith(numeral):
            yield Piece(len(numeral), (number,), _SPELLED * (numeral != strokes))
    if not strokes and not is_a_word(ahead[0]):
        yield from read_letters(ahead, field)
    yield from read_digits(ahead, field)


def _read_arrows(ahead: Ahead, field: Field) -> Iterator[Piece]:
    yield from [Piece(1, (HASH,))] if ahead[0] == HASH else read_letters(ahead, field)


PAGE_ONE = (echoed(TOP), KEYWORD, KEYWORD)
PAGE_TWO = (
    Field((tuple("ABC"), *[range(1, 9)] * 3), 4, _read_setup),
    letters_field(3),
    letters_field(6, 10),
)
ARROWS_SHOW = Field(
    ((*ascii_uppercase, HASH),) * 2, 2, _read_arrows, "the characters on the arrows"
)
_ARROW = "arrow|button|one"
_SIDES = (
    series(rare(side, 0.3), optional(rare(_ARROW, -4.0)), at_field(6), Mark(Part(Axis.CELL, at)))
    for at, side in enumerate(("left", "right"))
)
_HASH = means(Value(HASH), any_of("hash, hashtag, hash tag|sign|symbol|mark, pound|number sign"))
_CHARACTER = choice(LETTER, _HASH)
_SIDES_LAST = (
    series(
        at_field(6),
        Mark(Part(Axis.CELL, at)),
        _CHARACTER,
        f"on|at {side}",
        optional(rare(_ARROW, -4.0)),
    )
    for at, side in enumerate(("left", "right"))
)
_BOTH_SIDES = series(
    at_field(6), "left", _CHARACTER, optional(TYPED_COMMA), "and? right", _CHARACTER
)
PHRASES = choice(
    rare(_BOTH_SIDES, -4.0),
    *_SIDES,
    rare(choice(*_SIDES_LAST), -2.0),
    rare(series(any_of("arrows, buttons, arrow buttons|keys"), at_field(6)), -1.0),
    rare(series("reflector", at_field(3)), -1.0),
    rare(series(any_of("start, starting|start letters|positions?, positions"), at_field(4)), -1.0),
    rare(series(any_of("plugboard, plug board, plugs, pairs"), at_field(5)), -1.0),
)
MODULE = colour_cipher(
    __file__,
    CIPHER,
    (*PAGE_ONE, *PAGE_TWO, ARROWS_SHOW),
    values=choice(VALUES, rare(_HASH, -0.5)),
    phrases=PHRASES,
)
