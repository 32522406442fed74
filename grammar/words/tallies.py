"""How players speak of what only mods ask for: modules, solves, minutes, plates and codes."""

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
    repeat,
    series,
)
from grammar.words.marks import Name, Op, Value
from grammar.words.values import NUMBER, TYPED_COMMA, characters, number_said, numbers

MOST_MODULES = 150
NO_CODE = 0
"""In place of a Two Factor code's digits."""


def _from(least: int, most: int = MOST_MODULES) -> Phrase:
    return choice(*(means(Value(n, whole=True), number_said(n)) for n in range(least, most + 1)))


SECOND_THOUGHT = optional(
    muted(NUMBER), repeat(any_of("no, sorry, wait, actually, i mean, make that"))
)
"""A number that is taken back before its noun."""
_SEVERAL = _from(2)
_NONE = means(Value(0), "none|nothing")
TALLY = choice(_from(0, 1), _SEVERAL, _NONE)
_DIGIT = choice(numbers(range(10)), Typed(r"\d{2,6}", characters))
CODE = choice(_DIGIT, means(Value(NO_CODE), "none"))

_FACTOR = series(choice("two", Typed("2", lambda _: ())), "factor|factors code|codes|widget?")
_MODULES, _SOLVED, _MINUTES = (Mark(Name(name)) for name in ("modules", "solved", "minutes"))
_IS_SOLVED = "solved|disarmed|defused"
_SO_FAR = optional(any_of("so far, now, already, yet"))
_IN_ALL = any_of(
    "total|altogether, in total|all, on this|the bomb, with|including|counting needy|needies"
)
_BEGAN = any_of(
    """started|began|start|starts|begins out|off? with|at|on, starting|start|initial|original
    time|timer|minutes was?, timer|clock started|began with|at|on"""
)
_CODES = Mark(Name("two factor"))
_NOT_ANY = "i|we|there? not see|have|got|find?"
_SHOWS = any_of("and? it|it's|that|which? reads|says|shows|showing, and? it's")
_CHANGED = any_of("has? changed|updated|refreshed to?, is? now")
_WE_SOLVED = series(_SO_FAR, "i|i've|we|we've have?", _IS_SOLVED)
_FEW = _from(1, 30)
TALLIES = choice(
    idiom(
        series(
            _CODES,
            optional(rare("no|nope", -1.0), optional(TYPED_COMMA)),
            means(Value(NO_CODE), "no|without", series(_NOT_ANY, "a|any?")),
            _FACTOR,
        )
    ),
    rare(series(_CODES, _FACTOR, means(Value(NO_CODE), "no|nope|none")), -3.5),
    rare(
        series(
            _CODES, optional(rare("one", -1.5)), _FACTOR, optional(optional(_SHOWS), repeat(_DIGIT))
        ),
        -4.0,
    ),
    rare(series(Mark(Op.MISTAKE), _CODES, _FACTOR, _CHANGED), -5.0),
    rare(series(_MODULES, SECOND_THOUGHT, _SEVERAL, "modules"), -1.0),
    idiom(series(_MODULES, _SEVERAL, "modules", _IN_ALL)),
    idiom(series(_MODULES, any_of("module count, number of modules, total modules"), _SEVERAL)),
    idiom(series("i've|we've done", muted(_SEVERAL), optional("no", muted(_SEVERAL)))),
    # These are not the whole bomb's.
    rare(
        series(
            muted(_SEVERAL),
            "more? modules",
            any_of("left|remaining|ago|here|done|down|later, to go, on this|that|each side|face"),
        ),
        -5.0,
    ),
    rare(series(_SOLVED, TALLY, any_of("modules, of them, of the modules"), _IS_SOLVED), -5.0),
    idiom(series(_SOLVED, choice(TALLY, means(Value(0), "no")), "solves")),
    idiom(series(_SOLVED, choice(_from(0, 0), _NONE), _IS_SOLVED, _SO_FAR)),
    rare(series(_SOLVED, SECOND_THOUGHT, _SEVERAL, _IS_SOLVED, _SO_FAR), -0.5),
    idiom(series(_SOLVED, "solved|solve count", TALLY)),
    idiom(series(_SOLVED, _WE_SOLVED, SECOND_THOUGHT, _SEVERAL, "modules?", _SO_FAR)),
    idiom(series(_SOLVED, "i've|we've done|finished", _SEVERAL, "modules", _SO_FAR)),
    idiom(series(_SOLVED, _WE_SOLVED, means(Value(1), "one of them", "one module"), _SO_FAR)),
    idiom(series(_SOLVED, means(Value(0), f"i|we? not {_IS_SOLVED} any|anything"), _SO_FAR)),
    rare(series(_SOLVED, _FEW, "modules are done|finished"), -5.5),
    rare(
        series(_SOLVED, _FEW, "out? of the?", _MODULES, _FEW, f"modules? are? {_IS_SOLVED}"), -6.0
    ),
    rare(
        series(
            _SOLVED,
            choice(
                series(f"i've|we've? {_IS_SOLVED}|done", _FEW), series(_FEW, f"{_IS_SOLVED}|solves")
            ),
            "out? of the?",
            _MODULES,
            _FEW,
            "modules?",
        ),
        -4.0,
    ),
    idiom(series(_MINUTES, "we|i|it|bomb?", _BEGAN, _from(1, 120), "minutes|minute")),
    idiom(series(_MINUTES, _from(1, 120), any_of("minute bomb|timer, minutes at|to start|begin"))),
)
TALLY_FOLLOW_UPS = {
    "plates": series(TALLY, "port? plates|plate?"),
    "modules": choice(
        TALLY, idiom(series(_MODULES, TALLY, "modules", optional("no needies|needy")))
    ),
    "solved": choice(TALLY, idiom(series(_SOLVED, TALLY, f"{_IS_SOLVED}|done"))),
    "minutes": choice(
        TALLY,
        idiom(series(_MINUTES, TALLY, "minutes|minute")),
        rare(series(muted(TALLY), "minutes|minute", any_of("ago|left|remaining, to go")), -8.0),
    ),
    "two factor": choice(
        CODE,
        rare(means(Value(NO_CODE), "no|nope"), 0.3),
        idiom(means(Value(NO_CODE), series("no|nope?", _NOT_ANY, "one|any", optional("of those")))),
    ),
}
"""What needs no keyword once it is asked for."""
