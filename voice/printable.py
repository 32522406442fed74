def printable(text: str) -> str:
    """Users' text with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
