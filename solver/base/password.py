"""Password."""

from collections.abc import Collection, Sequence

COLUMNS = 5
LETTERS_A_COLUMN = 6
WORDS = """ABOUT AFTER AGAIN BELOW COULD EVERY FIRST FOUND GREAT HOUSE LARGE LEARN NEVER OTHER
PLACE PLANT POINT RIGHT SMALL SOUND SPELL STILL STUDY THEIR THERE THESE THING THINK
THREE WATER WHERE WHICH WORLD WOULD WRITE""".split()

Columns = Sequence[Collection[str]]


def candidates(columns: Columns) -> list[str]:
    """A column rules words out only once all of its letters are known."""
    whole = [(at, set(each)) for at, each in enumerate(columns) if len(each) == LETTERS_A_COLUMN]
    return [word for word in WORDS if all(word[at] in letters for at, letters in whole)]


def best_column(words: Sequence[str], unread: Sequence[int]) -> int:
    """The one in which the fewest pairs of these words share a letter."""
    return min(unread, key=lambda at: sum(a[at] == b[at] for a in words for b in words))
