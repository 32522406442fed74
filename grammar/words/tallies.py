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
from grammar.words.marks import Name, Value
from grammar.words.values import characters, number_said, numbers

MOST_MODULES = 150
NO_CODE = 0
"""In place of a Two Factor code's digits."""


def _from(least: int, most: int = MOST_MODULES) -> Phrase:
    return choice(*(means(Value(n, whole=True), number_said(n)) for n in range(least, most + 1)))


_SEVERAL = _from(2)
_NONE = means(Value(0), "none|nothing")
TALLY = choice(_from(0, 1), _SEVERAL, _NONE)
_DIGIT = choice(numbers(range(10)), Typed(r"\d{2,6}", characters))
CODE = choice(_DIGIT, means(Value(NO_CODE), "none"))

_FACTOR = series(choice("two", Typed("2", lambda _: ())), "factor|factors code|codes|widget?")
_MODULES, _SOLVED, _MINUTES = (Mark(Name(name)) for name in ("modules", "solved", "minutes"))
_IS_SOLVED = "solved|disarmed|defused"
_SO_FAR = optional(any_of("so far, now, already"))
_IN_ALL = any_of(
    "total|altogether, in total|all, on this|the bomb, with|including|counting needy|needies"
)
_BEGAN = any_of(
    """started|began|start|starts|begins out|off? with|at|on, starting|start|initial|original
    time|timer|minutes was?, timer|clock started|began with|at|on"""
)
TALLIES = choice(
    idiom(series(Mark(Name("two factor")), means(Value(NO_CODE), "no|not|without"), _FACTOR)),
    rare(series(Mark(Name("two factor")), _FACTOR, optional(repeat(_DIGIT))), -4.0),
    rare(series(_MODULES, _SEVERAL, "modules"), -1.0),
    idiom(series(_MODULES, _SEVERAL, "modules", _IN_ALL)),
    idiom(series(_MODULES, any_of("module count, number of modules, total modules"), _SEVERAL)),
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
    rare(series(_SOLVED, _SEVERAL, _IS_SOLVED, _SO_FAR), -0.5),
    idiom(series(_SOLVED, "solved|solve count", TALLY)),
    idiom(series(_SOLVED, "i|i've|we|we've", _IS_SOLVED, _SEVERAL, "modules?", _SO_FAR)),
    idiom(series(_MINUTES, "we|i|it|bomb?", _BEGAN, _from(1, 120), "minutes|minute")),
    idiom(series(_MINUTES, _from(1, 120), any_of("minute bomb|timer, minutes at|to start|begin"))),
)
TALLY_FOLLOW_UPS = {
    "plates": series(TALLY, "port? plates|plate?"),
    "modules": series(TALLY, "modules?"),
    "solved": choice(TALLY, idiom(series(_SOLVED, TALLY, f"{_IS_SOLVED}|done"))),
    "minutes": choice(TALLY, idiom(series(TALLY, "minutes|minute"))),
    "two factor": choice(CODE, rare(means(Value(NO_CODE), "no|nope"), -1.0)),
}
"""What needs no keyword once it is asked for."""
