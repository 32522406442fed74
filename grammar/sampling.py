"""Random sentences from a phrase, for training and for tests."""

from random import Random

from grammar.phrases import Choice, Mark, Meaning, Phrase, Rare, Repeat, Series, Typed, Word

_REPEAT_AGAIN = 0.6


def sample(phrase: Phrase, random: Random) -> tuple[list[str], Meaning]:
    """Spoken words, and what they were drawn to mean."""
    words: list[str] = []
    marks: list[object] = []

    def draw(part: Phrase) -> None:
        match part:
            case Word(text):
                words.append(text)
            case Mark(meaning):
                marks.append(meaning)
            case Series(parts):
                for each in parts:
                    draw(each)
            case Choice(options):
                draw(random.choice([option for option in options if can_be_said(option)]))
            case Rare(inner):
                draw(inner)
            case Repeat(inner):
                draw(inner)
                while random.random() < _REPEAT_AGAIN:
                    draw(inner)

    draw(phrase)
    return words, tuple(marks)


def can_be_said(phrase: Phrase) -> bool:
    match phrase:
        case Typed():
            return False
        case Series(parts):
            return all(map(can_be_said, parts))
        case Choice(options):
            return any(map(can_be_said, options))
        case Rare(inner) | Repeat(inner):
            return can_be_said(inner)
    return True
