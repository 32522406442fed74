"""Who's on First."""

from collections.abc import Collection

STAGES = 3
POSITIONS = ("top left", "top right", "middle left", "middle right", "bottom left", "bottom right")
EMPTY = ""
_DISPLAYS_BY_POSITION = (
    ("UR",),
    ("FIRST", "OKAY", "C"),
    ("YES", "NOTHING", "LED", "THEY ARE"),
    ("BLANK", "READ", "RED", "YOU", "YOUR", "YOU'RE", "THEIR"),
    ("", "REED", "LEED", "THEY'RE"),
    ("DISPLAY", "SAYS", "NO", "LEAD", "HOLD ON", "YOU ARE", "THERE", "SEE", "CEE"),
)
DISPLAYS = {word: at for at, words in enumerate(_DISPLAYS_BY_POSITION) for word in words}
"""Which button each display says to read."""
# Each list stops at its own label, since that is always on the module.
_LISTS = (
    "YES,OKAY,WHAT,MIDDLE,LEFT,PRESS,RIGHT,BLANK,READY",
    "LEFT,OKAY,YES,MIDDLE,NO,RIGHT,NOTHING,UHHH,WAIT,READY,BLANK,WHAT,PRESS,FIRST",
    "BLANK,UHHH,WAIT,FIRST,WHAT,READY,RIGHT,YES,NOTHING,LEFT,PRESS,OKAY,NO",
    "WAIT,RIGHT,OKAY,MIDDLE,BLANK",
    "UHHH,RIGHT,OKAY,MIDDLE,YES,BLANK,NO,PRESS,LEFT,WHAT,WAIT,FIRST,NOTHING",
    "OKAY,RIGHT,UHHH,MIDDLE,FIRST,WHAT,PRESS,READY,NOTHING,YES",
    "UHHH,WHAT",
    "READY,NOTHING,LEFT,WHAT,OKAY,YES,RIGHT,NO,PRESS,BLANK,UHHH",
    "RIGHT,LEFT",
    "YES,NOTHING,READY,PRESS,NO,WAIT,WHAT,RIGHT",
    "BLANK,READY,OKAY,WHAT,NOTHING,PRESS,NO,WAIT,LEFT,MIDDLE",
    "MIDDLE,NO,FIRST,YES,UHHH,NOTHING,WAIT,OKAY",
    "UHHH,NO,BLANK,OKAY,YES,LEFT,FIRST,PRESS,WHAT,WAIT",
    "RIGHT,MIDDLE,YES,READY,PRESS",
    "SURE,YOU ARE,YOUR,YOU'RE,NEXT,UH HUH,UR,HOLD,WHAT?,YOU",
    "YOUR,NEXT,LIKE,UH HUH,WHAT?,DONE,UH UH,HOLD,YOU,U,YOU'RE,SURE,UR,YOU ARE",
    "UH UH,YOU ARE,UH HUH,YOUR",
    "YOU,YOU'RE",
    "DONE,U,UR",
    "UH HUH,SURE,NEXT,WHAT?,YOU'RE,UR,UH UH,DONE,U",
    "UH HUH",
    "UR,U,YOU ARE,YOU'RE,NEXT,UH UH",
    "YOU,HOLD,YOU'RE,YOUR,U,DONE,UH UH,LIKE,YOU ARE,UH HUH,UR,NEXT,WHAT?",
    "SURE,UH HUH,NEXT,WHAT?,YOUR,UR,YOU'RE,HOLD,LIKE,YOU,U,YOU ARE,UH UH,DONE",
    "WHAT?,UH HUH,UH UH,YOUR,HOLD,SURE,NEXT",
    "YOU ARE,U,DONE,UH UH,YOU,UR,SURE,WHAT?,YOU'RE,NEXT,HOLD",
    "YOU ARE,DONE,LIKE,YOU'RE,YOU,HOLD,UH HUH,UR,SURE",
    "YOU'RE,NEXT,U,UR,HOLD,DONE,UH UH,WHAT?,UH HUH,YOU,LIKE",
)
LISTS = {words.split(",")[-1]: tuple(words.split(",")) for words in _LISTS}
LABEL_SETS = (tuple(LISTS)[:14], tuple(LISTS)[14:])
"""All six labels come from one of these."""


def label_to_press(read: str, labels: Collection[str]) -> str:
    return next(word for word in LISTS[read] if word in labels)
