"""Clean speech with its phones."""

from collections.abc import Iterable
from typing import NamedTuple

from models.head import phone_numbers
from models.lexicon import Pronunciation
from models.sound import Floats, trimmed


class Spoken(NamedTuple):
    audio: Floats
    phones: tuple[int, ...]


def labelled(audio: Floats, labels: Iterable[Pronunciation]) -> Spoken:
    return Spoken(trimmed(audio, 45), phone_numbers(phone for label in labels for phone in label))
