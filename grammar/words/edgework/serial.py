"""How players give the serial, or only what a rule needs of it."""

from string import ascii_uppercase

from grammar.syntax.phrases import Mark, Typed, choice, idiom, means, muted, optional, rare, series
from grammar.words.edgework.counts import COMMA, COUNT, NONE, NOUNS
from grammar.words.marks import Axis, Item, Name, Part, Times, Value
from grammar.words.parts import numbered
from grammar.words.pasted import INITIAL
from grammar.words.values import LETTER, characters, in_full, letters, numbers

CHARACTER = choice(
    LETTER, numbers(range(10)), Typed(r"\d{2,3}|(?=.*\d)(?=.*[a-z])\w{2,5}", characters)
)
_SERIAL = series("serial", optional("number|code"))
OF_SERIAL = optional("of|in|on?", _SERIAL)
_LAST_DIGIT = choice(
    series(_SERIAL, "ends|ending|end|finishes|finishing in|with|on?"),
    series(_SERIAL, "last|final digit|number|character?"),
    series("last|final digit", OF_SERIAL),
    series("last|final number|character|one? of|in|on?", _SERIAL, optional("digit")),
    series("end of", _SERIAL),
    rare("ends|ending|finishes|finishing in|with|on", 2.5),
)
PARITY = choice(means(Value("odd"), "odd"), means(Value("even"), "even"))
_PARITY = series(Mark(Name("parity")), PARITY)
_BESIDE_PARITY = choice(
    series(Mark(Name("batteries")), COUNT, NOUNS["batteries"]),
    means(Item("ports", "parallel"), "parallel port?"),
    means(Item("ports", "parallel", count=0), "no parallel port?"),
)
VOWELS = "vowel|vowels"
_VOWEL = choice("a|e|i|u", "alpha|echo|india|uniform")
_DIGIT, _ANY_LETTER = numbers(range(10)), choice(LETTER, INITIAL)
_MADE_UP_SERIAL = (*[choice(_DIGIT, _ANY_LETTER)] * 2, _DIGIT, _ANY_LETTER, _ANY_LETTER, _DIGIT)
_TWO_DIGITS = choice(
    *(
        series(in_full(n), *map(Mark, characters(str(n))))
        for n in (*range(10, 20), *range(20, 100, 10))
    ),
    *(series(means(Value(n // 10), in_full(n)), numbers(range(1, 10))) for n in range(20, 100, 10)),
)
_WITH_A_NUMBER = series(
    choice(series(choice(_DIGIT, LETTER), _TWO_DIGITS), series(_TWO_DIGITS, _DIGIT)),
    LETTER,
    LETTER,
    _DIGIT,
)
"""As in "Q seventeen C R two". Only a whole serial shows that the number is two characters."""
_FIRST_LETTER = Mark(Name("first letter"))
_ITS_FIRST = series(_FIRST_LETTER, "first letter is?", LETTER)
_ITS_LAST = series("and?", Mark(Name("last digit")), _LAST_DIGIT, "is?", _DIGIT)
SERIAL = choice(
    rare(series(Mark(Name("serial")), optional(_SERIAL), _WITH_A_NUMBER), 1.0),
    rare(series(_FIRST_LETTER, "first letter of|in|on", _SERIAL, "is?", LETTER), -4.0),
    rare(series(_SERIAL, "is?", _ITS_FIRST), -4.0),
    rare(series(_ITS_FIRST, COMMA, _ITS_LAST), -4.0),
    rare(series(_FIRST_LETTER, _SERIAL, "starts|begins with", LETTER, COMMA, _ITS_LAST), -4.0),
    means(Name("serial"), _SERIAL),
    rare(series(means(Times(2), "double"), choice(_DIGIT, letters(ascii_uppercase[1:]))), 0.5),
    rare(series(Mark(Name("serial")), numbered(Axis.CELL, "character", 6), OF_SERIAL), -0.5),
    idiom(series(Mark(Name("serial")), *[CHARACTER] * 6, "is|that's|for", _SERIAL)),
    rare(series(Mark(Name("serial")), _SERIAL, *_MADE_UP_SERIAL), 1.0),
    rare(means(Name("last digit"), _LAST_DIGIT), -1.5),
    idiom(
        series(Mark(Name("parity")), choice(_SERIAL, _LAST_DIGIT), PARITY, optional("number|digit"))
    ),
    idiom(series(Mark(Name("parity")), PARITY, choice(_SERIAL, "last digit"))),
    # Alone, "odd" and "even" are everyday words.
    idiom(series(_BESIDE_PARITY, _PARITY), series(_PARITY, _BESIDE_PARITY)),
    idiom(series(muted(PARITY), Mark(Name("last digit")), numbers(range(10)), "at the end")),
    idiom(series(Mark(Name("last digit")), numbers(range(10)), "at|on end of", _SERIAL)),
    rare(
        series(Mark(Name("vowel")), optional(_SERIAL), means(Value("yes"), VOWELS), OF_SERIAL),
        -1.0,
    ),
    idiom(
        series(
            Mark(Name("vowel")),
            optional(_SERIAL),
            means(Value("no"), f"{NONE} {VOWELS}", "all|only consonants", "vowels no|none"),
            OF_SERIAL,
        )
    ),
    idiom(
        series(
            Mark(Name("vowel")),
            choice(
                series(_SERIAL, "has|contains|with?", "a|an|letter", _VOWEL, "in it"),
                series(_SERIAL, "has|contains", "an|letter", _VOWEL),
                series("in", _SERIAL, "is|there's", "an|letter", _VOWEL),
                series(_VOWEL, "in", _SERIAL),
            ),
            Mark(Value("yes")),
        )
    ),
    rare(
        series(Mark(Name("serial")), _SERIAL, means(Part(Axis.CELL, 0), "starts|begins with")), -1.0
    ),
)
