"""Piano Keys."""

from collections.abc import Callable
from typing import NamedTuple

from solver.edgework import Edgework
from solver.ruling import Ruling

SYMBOLS = 3
WHITE_KEYS = ("c", "d", "e", "f", "g", "a", "b")
BLACK_KEYS = {"c-sharp": 1, "e-flat": 2, "f-sharp": 3, "g-flat": 3, "a-flat": 4, "b-flat": 5}
"""Counted from the left."""


class _Rule(NamedTuple):
    symbols: str
    """Any one of those that "or" parts, or both of those that "and" joins."""
    tune: str
    condition: str = ""
    holds: Callable[[Edgework], bool] = lambda edgework: True


_RULES = (
    _Rule(
        "flat",
        "b-flat b-flat b-flat b-flat g-flat a-flat b-flat a-flat b-flat",
        "an even serial",
        lambda edgework: not edgework.is_odd,
    ),
    _Rule(
        "common time or sharp",
        "e-flat e-flat d d e-flat e-flat d e-flat e-flat d d e-flat",
        "two or more holders",
        lambda edgework: edgework.holders >= 2,
    ),
    _Rule("natural and fermata", "e f-sharp f-sharp f-sharp f-sharp e e e"),
    _Rule(
        "cut time or turn",
        "b-flat a b-flat f e-flat b-flat a b-flat f e-flat",
        "an R C A port",
        lambda edgework: edgework.has_port("rca"),
    ),
    _Rule("clef", "e e e c e g g", "a lit S N D", lambda edgework: edgework.has_lit("SND")),
    _Rule(
        "mordent or fermata or common time",
        "c-sharp d e f c-sharp d e f b-flat a",
        "three or more batteries",
        lambda edgework: edgework.batteries >= 3,
    ),
    _Rule("flat and sharp", "g g c g g c g c"),
    _Rule(
        "cut time or mordent",
        "a e f g f e d d f a",
        "a 3, 7 or 8 in the serial",
        lambda edgework: not {3, 7, 8}.isdisjoint(edgework.digits),
    ),
    _Rule("natural or turn or clef", "g g g e-flat b-flat g e-flat b-flat g"),
)
_OTHERWISE = "b d a g a b d a"


def tune(symbols: tuple[str, ...], edgework: Edgework) -> Ruling[str]:
    for rule in _RULES:
        shown = [way for way in rule.symbols.split(" or ") if set(way.split(" and ")) <= {*symbols}]
        if shown and rule.holds(edgework):
            grounds = " with ".join(filter(None, (shown[0], rule.condition)))
            return Ruling(rule.tune, f"the first rule that fits is {grounds}")
    return Ruling(_OTHERWISE, "no special rule fits")
