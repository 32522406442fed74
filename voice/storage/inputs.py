"""The dialogue is pure, so its inputs are all that need be stored."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import msgspec

from grammar.api.entries import Entry
from grammar.api.slots import Slot
from grammar.dialogue.state import Manner, State
from grammar.dialogue.turns import Dialogue, offered_bomb
from grammar.events import Hearing, Reading
from voice.storage.choices import usable_rules

_FIRST_TRY = 100


class Input(msgspec.Struct, omit_defaults=True):
    """A start under some rules, an utterance, or with `readings` null a silence."""

    rules: dict[str, str] | msgspec.UnsetType = msgspec.UNSET
    manner: Manner = "normal"
    readings: list[tuple[str, float]] | msgspec.UnsetType | None = msgspec.UNSET
    confidence: float | msgspec.UnsetType = msgspec.UNSET
    checksum: int | None = None
    """Of the bomb that it led to."""

    def __post_init__(self) -> None:
        is_hearing = isinstance(self.readings, list) and self.confidence is not msgspec.UNSET
        if not (is_hearing or self.readings is None or self.rules is not msgspec.UNSET):
            raise ValueError("it is no kind of input")

    @classmethod
    def start(cls, state: State) -> "Input":
        return cls(dict(state.notes.rules), state.manner, checksum=_checksum(state))

    @classmethod
    def turn(cls, hearing: Hearing | None, state: State) -> "Input":
        if hearing is None:
            return cls(readings=None, checksum=_checksum(state))
        readings = [(reading.text, reading.cost) for reading in hearing.readings]
        return cls(readings=readings, confidence=hearing.confidence, checksum=_checksum(state))


def relive(dialogue: Dialogue, inputs: Sequence[Input]) -> State:
    """From only as far back as gives the same bomb, since a whole evening would take minutes."""
    count = _FIRST_TRY
    while 2 * count < len(inputs) and inputs[-1].checksum is not None:
        starts = [each for each in inputs[:-count] if each.rules is not msgspec.UNSET]
        state = _state_after(dialogue, [*starts[-1:], *inputs[-count:]])
        if _checksum(state) == inputs[-1].checksum:
            return state
        count *= 2
    return _state_after(dialogue, inputs)


def restarted(dialogue: Dialogue, state: State, rules: Mapping[str, str], manner: Manner) -> State:
    return dialogue.after_restart(replace(state, manner=manner), rules)[0]


def _state_after(dialogue: Dialogue, inputs: Iterable[Input]) -> State:
    state = State()
    for each in inputs:
        if each.rules is not msgspec.UNSET:
            rules = usable_rules(each.rules, lambda fault: None)
            state = restarted(dialogue, state, rules, each.manner)
        elif isinstance(each.readings, list) and each.confidence is not msgspec.UNSET:
            readings = tuple(Reading(*reading) for reading in each.readings)
            state = dialogue.hear(state, Hearing(readings, each.confidence))[0]
        else:
            state = dialogue.after_silence(state)[0]
    return state


def _checksum(state: State) -> int:
    def cells(entries: Mapping[Slot, Entry]) -> object:
        return [(slot.name, entry.cells) for slot, entry in entries.items()]

    notes = offered_bomb(state) or state.notes
    casing = notes.casing
    sheets = [
        (each.module.key, each is notes.sheet, each.closed, [cells(p.entries) for p in each.pages])
        for each in notes.sheets
    ]
    edgework = (cells(casing.entries), casing.items, casing.batteries, casing.strikes)
    return zlib.crc32(ascii((sheets, edgework, sorted(notes.rules.items()))).encode())
