"""The Bulb. Its actions are "i", "o", "unscrew" and "screw"."""

from typing import Literal, NamedTuple

from solver.edgework import Edgework
from solver.ruling import Ruling

COLOURS = ("blue", "green", "purple", "red", "white", "yellow")


class Plan(NamedTuple):
    actions: str
    look: Literal["", "first press", "end"] = ""
    """When the light must be looked at, if more actions hang on it."""
    if_on: str = ""
    if_off: str = ""


def plan(colour: str, is_opaque: bool, is_lit: bool, edgework: Edgework) -> Ruling[Plan]:
    if is_lit:
        reason = f"it starts on, and is {'opaque' if is_opaque else 'see through'} and {colour}"
        return _lit(colour, is_opaque, reason, edgework)
    has_one = any(edgework.has_indicator(label) for label in ("CAR", "IND", "MSA", "SND"))
    reason = f"it starts off, with {'a' if has_one else 'no'} C A R, I N D, M S A or S N D"
    return Ruling(_unlit(colour, is_opaque, has_one), reason)


def _lit(colour: str, is_opaque: bool, reason: str, edgework: Edgework) -> Ruling[Plan]:
    remembered = {
        (False, "green"): ("i unscrew i", "SIG"),
        (False, "blue"): ("i unscrew o", "CLR"),
        (True, "white"): ("o unscrew i", "FRQ"),
        (True, "yellow"): ("o unscrew o", "FRK"),
    }
    if (is_opaque, colour) in remembered:
        start, label = remembered[is_opaque, colour]
        button, article = ("i", "a") if edgework.has_indicator(label) else ("o", "no")
        reason += f", with {article} {' '.join(label)}"
        return Ruling(Plan(f"{start} {button} screw"), reason)
    plans = {
        (False, "red"): Plan("i i unscrew", "first press", "o screw", "i screw"),
        (False, "white"): Plan("i o unscrew", "first press", "o screw", "i screw"),
        (False, "purple"): Plan("i unscrew i screw", "end", "i", "o"),
        (False, "yellow"): Plan("i unscrew o screw", "end", "o", "i"),
        (True, "green"): Plan("o i unscrew", "first press", "o screw", "i screw"),
        (True, "purple"): Plan("o o unscrew", "first press", "i screw", "o screw"),
        (True, "red"): Plan("o unscrew i screw", "end", "o", "i"),
        (True, "blue"): Plan("o unscrew o screw", "end", "i", "o"),
    }
    return Ruling(plans[is_opaque, colour], reason)


def _unlit(colour: str, is_opaque: bool, has_indicator: bool) -> Plan:
    step_14, step_15 = ("i", "o") if is_opaque else ("o", "i")
    if has_indicator:
        return {
            "blue": Plan(f"unscrew i i {step_14} screw"),
            "green": Plan("unscrew i i screw", "end", "i", "o"),
            "yellow": Plan(f"unscrew i o {step_15} screw"),
            "white": Plan("unscrew i o screw", "end", "o", "i"),
            "purple": Plan("unscrew i screw i", "end", "i", "o"),
            "red": Plan("unscrew i screw o", "end", "o", "i"),
        }[colour]
    return {
        "purple": Plan(f"unscrew o i {step_14} screw"),
        "red": Plan("unscrew o i screw", "end", "o", "i"),
        "blue": Plan(f"unscrew o o {step_15} screw"),
        "yellow": Plan("unscrew o o screw", "end", "i", "o"),
        "green": Plan("unscrew o screw i", "end", "o", "i"),
        "white": Plan("unscrew o screw o", "end", "i", "o"),
    }[colour]
