"""A square has no J. So the top screen shows the answer's, and a spare screen what lies beneath."""

from random import Random

from solver.mods.ciphers.alphabets import WITHOUT_J, ImpossibleError


def without_j(top: str, spare: str) -> str:
    if "J" not in top:
        return top
    if not spare or "J" in spare:
        raise ImpossibleError
    return "".join(other if own == "J" else own for own, other in zip(top, spare, strict=True))


def with_j(text: str, model: str) -> str:
    """Wherever the model has one."""
    if "J" not in model:
        return text
    return "".join("J" if other == "J" else own for own, other in zip(text, model, strict=True))


def hiding_j(word: str, random: Random) -> str:
    return word.replace("J", random.choice(WITHOUT_J))


def showing_j(text: str, word: str, random: Random) -> tuple[str, str]:
    pairs = zip(text, word, strict=True)
    spare = (own if plain == "J" else random.choice(WITHOUT_J) for own, plain in pairs)
    return with_j(text, word), "".join(spare)
