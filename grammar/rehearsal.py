"""A simulated player, who reads a random bomb and answers every question truthfully."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase, digits

from grammar.edgework import EDGEWORK, SERIAL
from grammar.fields import Field, filled
from grammar.meanings import Cell
from grammar.phrases import example
from grammar.script import Ask, AskForMore, Confirm, Sample, Script
from grammar.state import State
from grammar.vocabulary import spoken_run

_SERIAL_LETTERS = ascii_uppercase.replace("O", "").replace("Y", "")


def random_edgework(random: Random) -> dict[str, Cell]:
    either = _SERIAL_LETTERS + digits
    pattern = (either, either, digits, _SERIAL_LETTERS, _SERIAL_LETTERS, digits)
    counts = {field.key: random.randrange(7) for field in EDGEWORK if field is not SERIAL}
    return {SERIAL.key: "".join(map(random.choice, pattern)), **counts}


@dataclass(frozen=True)
class Player:
    script: Script
    truth: Mapping[Field, tuple[Cell, ...]]
    answer: str

    @classmethod
    def facing(cls, script: Script, edgework: Mapping[str, Cell], random: Random) -> "Player":
        sample = script.sample(random, edgework) if script.sample else Sample({}, "")
        known = {field: edgework[field.key] for field in EDGEWORK}
        cells = {f: tuple(v) if isinstance(v, str) else (v,) for f, v in known.items()}
        return cls(script, {**cells, **sample.truth}, sample.answer)

    @property
    def opener(self) -> str:
        return example(self.script.opener)

    def rows(self) -> Iterator[str]:
        """What a player reads unasked, a row at a time."""
        for field in self.script.unprompted:
            for start in range(0, field.size, field.row_size):
                yield spoken_run(self.truth[field][start : start + field.row_size])

    def reply(self, state: State) -> str | None:
        """What to say next. None once there is nothing to add."""
        bomb, step = state.bomb, state.bomb.step
        if state.offer is not None:
            return "no"
        if bomb.script is not self.script:
            return self.opener
        field = bomb.half_read or (step.field if isinstance(step, Ask) else None)
        if field and (aim := bomb.notes.entry(field).aim):
            return spoken_run(self.truth[field][aim.start : aim.stop])
        if field:
            cells = bomb.notes.cells(field)
            gap = bomb.notes.draft(field).gap or 0
            stop = field.row_at(gap)[1]
            return spoken_run(self.truth[field][gap : stop - len(filled(cells[gap:stop]))])
        if isinstance(step, Confirm):
            truth = self.truth[step.field][step.start : step.stop]
            return "yes" if truth == step.values else spoken_run(truth)
        return "done" if isinstance(step, AskForMore) else None
