"""Anagrams. The game takes only its own words, which the manual does not list."""

LETTERS = 6
_FAMILIES = (
    ("BARELY", "BARLEY", "BLEARY"),
    ("CALLER", "CELLAR", "RECALL"),
    ("DUSTER", "RUDEST", "RUSTED"),
    ("LOOPED", "POODLE", "POOLED"),
    ("MASTER", "STREAM", "TAMERS"),
    ("RASHES", "SHARES", "SHEARS"),
    ("RECUSE", "RESCUE", "SECURE"),
    ("SEATED", "SEDATE", "TEASED"),
)
WORDS = {word: family for family in _FAMILIES for word in family}
"""Each with its family."""


def anagrams(shown: str) -> list[str]:
    """Either will do."""
    return [word for word in WORDS[shown] if word != shown]
