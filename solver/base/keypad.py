"""Keypad."""

from collections.abc import Collection

from solver.ruling import Ruling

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


def press_order(symbols: Collection[str]) -> Ruling[tuple[str, ...]]:
    """No order unless one column holds them all."""
    for number, column in enumerate(COLUMNS, 1):
        if len(order := tuple(symbol for symbol in column if symbol in symbols)) == len(symbols):
            return Ruling(order, f"the manual's column {number} has all four, in that order")
    return Ruling((), "no column has them all")
