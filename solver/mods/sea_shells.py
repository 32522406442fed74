"""Sea Shells."""

STAGES = 3
HALVES = ("sea shells", "she shells", "sea sells", "she sells")
BUTTONS = {
    "sea shore": ("shoe", "shih tzu", "she", "sit", "sushi"),
    "she sore": ("can", "toucan", "tutu", "2", "cancan"),
    "she sure": ("witch", "switch", "itch", "twitch", "stitch"),
    "seesaw": ("burglar alarm", "bulgaria", "armour", "burger", "llama"),
}
"""By the phrase's ending, for the letters A to E."""
_CODES = {
    "she sells": ("BDABDAB", "ACEEAC", "EACEACE", "DAABDAB"),
    "she shells": ("BEEBBE", "CDCCDB", "EAEAEA", "BEEDA"),
    "sea shells": ("ABABA", "EAAEEA", "DBEAC", "ABDBAA"),
    "sea sells": ("ACACEAC", "DBAEC", "EBDADAB", "CECEC"),
}
"""By the first two words, and then by the next two in the order of HALVES."""


def presses(first: str, second: str, ending: str) -> tuple[str, ...]:
    code = _CODES[first][HALVES.index(second)]
    return tuple(BUTTONS[ending]["ABCDE".index(letter)] for letter in code)
