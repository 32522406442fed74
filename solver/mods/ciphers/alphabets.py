"""What the classical ciphers share."""

from functools import lru_cache
from string import ascii_uppercase

LETTERS = ascii_uppercase
WITHOUT_J = LETTERS.replace("J", "")
FROM_ONE = "Z" + LETTERS[:-1]
"""A is 1 here, and Z is 0."""


class ImpossibleError(ValueError):
    """A step met something that stands for no letter."""


@lru_cache(maxsize=1024)
def keyed(keyword: str, leads: bool, alphabet: str = LETTERS) -> str:
    """The keyword without repeats, before or after the unused letters."""
    own = "".join(dict.fromkeys(keyword if "J" in alphabet else keyword.replace("J", "I")))
    rest = alphabet.translate(dict.fromkeys(map(ord, own)))
    return own + rest if leads else rest + own


def letter_at(index: int, alphabet: str = LETTERS) -> str:
    if not 0 <= index < len(alphabet):
        raise ImpossibleError
    return alphabet[index]
