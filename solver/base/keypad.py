"""Keypad."""

from collections.abc import Collection

KEYS = 4
_COLUMNS = (
    "balloon at lambda lightning squid-knife hook-n backward-c",
    "euro balloon backward-c cursive hollow-star hook-n question-mark",
    "copyright pumpkin cursive double-k melted-three lambda hollow-star",
    "six paragraph bt squid-knife double-k question-mark smiley",
    "pitchfork smiley bt forward-c paragraph dragon filled-star",
    "six euro tracks ae pitchfork n-with-hat omega",
)
COLUMNS = tuple(tuple(column.split()) for column in _COLUMNS)
GLYPHS = {
    "balloon": "Ϙ",
    "at": "Ѧ",
    "lambda": "ƛ",
    "lightning": "Ϟ",
    "squid-knife": "Ѭ",
    "hook-n": "ϗ",
    "backward-c": "Ͽ",
    "euro": "Ӭ",
    "cursive": "Ҩ",
    "hollow-star": "☆",
    "question-mark": "¿",
    "copyright": "©",
    "pumpkin": "Ѽ",
    "double-k": "Җ",
    "melted-three": "Ԇ",
    "six": "б",
    "paragraph": "¶",
    "bt": "Ѣ",
    "smiley": "ټ",
    "pitchfork": "Ψ",
    "forward-c": "Ͼ",
    "dragon": "Ѯ",
    "filled-star": "★",
    "tracks": "҂",
    "ae": "æ",
    "n-with-hat": "Ҋ",
    "omega": "Ω",
}


def press_order(symbols: Collection[str]) -> tuple[str, ...] | None:
    """None unless one column holds them all."""
    orders = (tuple(symbol for symbol in column if symbol in symbols) for column in COLUMNS)
    return next((order for order in orders if len(order) == len(symbols)), None)
