"""Version 1 of the journal, which is only read. It holds utterances, which are heard again."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec

from grammar.api.casing import HOLDERS, TALLIES
from grammar.api.entries import Entry
from grammar.api.slots import Slot
from grammar.dialogue.notes.state import Manner, State
from grammar.dialogue.resuming import after_restart, offered_bomb, remembered
from grammar.dialogue.turns import Dialogue
from grammar.dialogue.understand.choose import every_reading
from grammar.events import Hearing, Reading
from grammar.syntax.effort import TooMuchWorkError
from voice.storage.choices import usable_rules

_FIRST_TRY = 100


class Input(msgspec.Struct):
    """A start under some rules, an utterance, or with `readings` null a silence."""

    rules: dict[str, str] | msgspec.UnsetType = msgspec.UNSET
    manner: Manner = "normal"
    readings: list[tuple[str, float]] | msgspec.UnsetType | None = msgspec.UNSET
    confidence: float | msgspec.UnsetType = msgspec.UNSET
    checksum: int | None = None
    """Of the bomb that it led to."""

    def __post_init__(self) -> None:
        if not (self.hearing or self.readings is None or self.rules is not msgspec.UNSET):
            raise ValueError("it is no kind of input")

    @property
    def hearing(self) -> Hearing | None:
        if not isinstance(self.readings, list) or self.confidence is msgspec.UNSET:
            return None
        return Hearing(tuple(Reading(*reading) for reading in self.readings), self.confidence)


class Relived(NamedTuple):
    state: State
    inputs: int
    """How many led to it. The rest lead to another bomb than they did."""


def relive(dialogue: Dialogue, inputs: Sequence[Input]) -> Relived:
    """From only as far back as gives the same bomb, since a whole evening would take minutes."""
    count = _FIRST_TRY
    while 2 * count < len(inputs) and inputs[-1].checksum is not None:
        starts = [each for each in inputs[:-count] if each.rules is not msgspec.UNSET]
        *_, state = _states(dialogue, [*starts[-1:], *inputs[-count:]])
        if _checksum(state) == inputs[-1].checksum:
            return Relived(remembered(state), len(inputs))
        count *= 2
    states = list(_states(dialogue, inputs))
    is_checked = any(each.checksum is not None for each in inputs)
    for at in reversed(range(len(inputs))):
        if not is_checked or inputs[at].checksum == _checksum(states[at]):
            return Relived(remembered(states[at]), at + 1)
    return Relived(State(), 0)


def may_have_changed(dialogue: Dialogue, inputs: Iterable[Input]) -> bool:
    """With no checksum to tell, a word that means nothing now may have been a synonym."""
    language = dialogue.language
    unchecked = (each.hearing.text for each in inputs if each.hearing and each.checksum is None)
    words = (word for text in unchecked for word in language.words_in(text))
    return any(word.isalpha() and word not in language.own_words for word in words)


def _states(dialogue: Dialogue, inputs: Iterable[Input]) -> Iterator[State]:
    state, is_in_step = State(), False
    for each in inputs:
        if each.rules is not msgspec.UNSET:
            rules = usable_rules(each.rules, lambda fault: None)
            state = replace(after_restart(remembered(state), rules)[0], manner=each.manner)
        elif hearing := each.hearing:
            before, state = state, dialogue.hear(state, hearing)[0]
            if is_in_step:
                ways = _ways_to_hear(dialogue, before, hearing, state)
                state = next((way for way in ways if _checksum(way) == each.checksum), state)
            if offered_bomb(before) and not state.past and state.notes is not before.notes:
                # Undo could then take back the resuming itself.
                state = replace(state, past=(before.notes,))
        else:
            state = dialogue.after_silence(state)[0]
        is_in_step = _checksum(state) == each.checksum
        yield state


def _ways_to_hear(
    dialogue: Dialogue, before: State, hearing: Hearing, today: State
) -> Iterator[State]:
    """The release that wrote the line may have taken it otherwise. Its checksum tells how."""
    yield from (today, before, dialogue.hear(today, Hearing.typed("yes"))[0])
    found = [today.notes]
    with suppress(TooMuchWorkError):
        found += (each.work.notes for each in every_reading(dialogue.language, before, hearing))
    for notes in (*found, *(replace(before.notes, casing=each.casing) for each in found)):
        # It took no holders from a pasted line, nor any that came before the batteries.
        for each in (notes, replace(notes, casing=notes.casing.without(HOLDERS))):
            yield replace(before, notes=each, past=(*before.past, before.notes), expecting=None)


def _checksum(state: State) -> int:
    """Of the values alone. The text that is summed is part of the format, and must not change."""

    def cells(entries: Mapping[Slot, Entry]) -> object:
        return [(slot.name, entry.cells) for slot, entry in entries.items() if slot not in TALLIES]

    notes = offered_bomb(state) or state.notes
    casing = notes.casing
    sheets = [
        (each.module.key, each is notes.sheet, each.closed, [cells(p.entries) for p in each.pages])
        for each in notes.sheets
    ]
    edgework = (cells(casing.entries), casing.items, casing.batteries, casing.strikes)
    return zlib.crc32(ascii((sheets, edgework, sorted(notes.rules.items()))).encode())
