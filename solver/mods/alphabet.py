"""Alphabet."""

KEYS = 4
BANK = """ARGF IRNM JQXZ OKBV PQJS QYDX DFW HDU LXE PKD QEW TJL VCN VSI YKQ ZNY
    AC GS JR OP""".split()
"""In order of precedence: the longest first, and then by the alphabet."""


def bank_words(keys: str) -> list[str]:
    """Those to spell, in turn. No key serves twice."""
    words, left = [], set(keys)
    for word in BANK:
        if left.issuperset(word):
            words.append(word)
            left -= set(word)
    return words


def order(keys: str) -> str:
    spelled = "".join(bank_words(keys))
    return spelled + "".join(sorted(set(keys) - set(spelled)))
