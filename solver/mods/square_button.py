"""Square Button."""

from solver.edgework import Edgework
from solver.ruling import Ruling

BLANK = "blank"
_COLOUR_WORDS = ("purple", "jade", "maroon", "indigo")
LABELS = (*_COLOUR_WORDS, "elevate", "run", "detonate", BLANK)
RELEASES = {
    ("steady", "cyan"): "sum 7",
    ("steady", "orange"): "sum 3 or 13",
    ("steady", "green"): "sum 5",
    ("flickering", "cyan"): "multiple of 7",
    ("flickering", "orange"): "prime or 0",
    ("flickering", "green"): "after multiple of 4",
}


def action(colour: str, label: str, edgework: Edgework) -> Ruling[str]:
    length = 0 if label == BLANK else len(label)
    if colour == "blue" and edgework.aa_batteries > edgework.d_batteries:
        return Ruling("hold", "it is blue, and most batteries are double A")
    if colour in ("yellow", "blue"):
        if length >= max(edgework.digits):
            return Ruling("tap", "no serial digit exceeds the label's length")
        if label in _COLOUR_WORDS:
            return Ruling("hold", f"it is {colour}, and names a colour")
    if label == BLANK:
        return Ruling("tap matching", "it has no label")
    if colour != "black" and length > edgework.lit_count:
        return Ruling("tap", "its letters outnumber the lit indicators")
    if edgework.has_vowel and edgework.unlit_count >= 2:
        return Ruling("tap", "a vowel, and several unlit indicators")
    return Ruling("hold", "no rule says to tap it")
