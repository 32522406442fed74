"""A simulated player, who reads a random puzzle and answers every question truthfully."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from random import Random

from grammar.api import casing
from grammar.api.casing import USUAL_SERIAL, Casing
from grammar.api.entries import Entry
from grammar.api.fields import written
from grammar.api.module import Module, Puzzle
from grammar.api.slots import Slot, filled
from grammar.api.steps import Ask, Check, Wait, YesOrNo
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Page, Sheet, State, is_edgework
from grammar.syntax.phrases import example, ways_of
from grammar.words.marks import Cell, Item, Value
from grammar.words.pasted import LABELS
from grammar.words.tallies import NO_CODE
from grammar.words.values import in_full, spoken_run
from solver.edgework import PORTS, Edgework

SILENCE = "..."
"""In place of words: the player waits."""
DONE = "module solved"
"""Only the player knows when a module of no fixed length is over."""
_LASTING_MODULES = 5


def random_bomb(modules: Sequence[Module], random: Random) -> list[Module]:
    """One face of a bomb, in the order of play. One of its modules is needy."""
    bomb = random.sample([module for module in modules if not module.needy], _LASTING_MODULES)
    needy = random.choice([module for module in modules if module.needy])
    bomb.insert(random.randrange(1, len(bomb)), needy)
    return bomb


def random_casing(random: Random) -> Casing:
    serial = [int(c) if c.isdigit() else c for c in map(random.choice, USUAL_SERIAL)]
    labels = random.sample(LABELS[:-1], random.randrange(5))
    items = [Item("indicators", label, random.choice(("lit", "unlit"))) for label in labels]
    items += [Item("ports", name) for name in random.sample(PORTS, random.randrange(6))]
    vowel = "yes" if set("AEIOU") & set(serial) else "no"
    counts = (random.randrange(7), len(labels), len(items) - len(labels))
    cells: dict[Slot, Sequence[Cell]] = {
        casing.SERIAL: serial,
        casing.LAST_DIGIT: serial[-1:],
        casing.VOWEL: [vowel],
        **{slot: [count] for slot, count in zip(casing.COUNTS, counts, strict=True)},
    }
    cells |= _for_mods(Random(str(serial)), counts[0])
    entries = {slot: Entry.holding(slot, values) for slot, values in cells.items()}
    return Casing(entries, tuple(items), frozenset(casing.COUNTS))


def _for_mods(random: Random, batteries: int) -> dict[Slot, Sequence[Cell]]:
    modules, has_code = random.randint(3, 23), random.random() < 0.3
    return {
        casing.HOLDERS: [random.randint((batteries + 1) // 2, batteries)],
        casing.MODULES: [modules],
        casing.SOLVED: [random.randrange(modules)],
        casing.MINUTES: [random.randint(3, 45)],
        casing.TWO_FACTOR: random.choices(range(10), k=6) if has_code else [NO_CODE],
    }


def edgework_of(truth: Casing) -> Edgework:
    def number(slot: Slot) -> int:
        return int(truth.entry(slot).values[0])

    def text(slot: Slot) -> str:
        return "".join(map(str, truth.entry(slot).values))

    return Edgework(
        text(casing.SERIAL),
        number(casing.BATTERIES),
        number(casing.HOLDERS),
        lit=tuple(item.label for item in truth.items if item.sort == "lit"),
        unlit=tuple(item.label for item in truth.items if item.sort == "unlit"),
        plates=tuple((item.label,) for item in truth.items_of(casing.PORTS)),
        two_factor=tuple(int(code) for code in [text(casing.TWO_FACTOR)] if len(code) > 1),
        modules=number(casing.MODULES),
        solved=number(casing.SOLVED),
        minutes=number(casing.MINUTES),
    )


def edgework_lines(truth: Casing) -> list[str]:
    counts = (slot.say(truth.entry(slot).values) for slot in casing.COUNTS)
    return [f"serial {spoken_run(truth.entry(casing.SERIAL).values)}", *counts]


def _dealt(slot: Slot, random: Random) -> Sequence[Cell]:
    while True:
        cells = tuple(random.choice(slot.choices_at(at)) for at in range(slot.shape.size))
        is_distinct = all(len(set(row)) == len(row) for row in slot.rows_of(cells))
        is_possible = slot.constraint is None or slot.constraint.holds(cells)
        if is_possible and (is_distinct or not slot.distinct):
            return cells


def _listed(truth: Casing, slot: Slot) -> str:
    names = [
        f"{item.sort} {spoken_run(item.label)}" if item.sort else f"{item.label} port"
        for item in truth.items_of(slot)
    ]
    return f"{', '.join(names)}, that's all" if names else f"no {slot.name}"


@dataclass(frozen=True)
class Player:
    module: Module
    casing: Casing
    puzzle: Puzzle

    @classmethod
    def facing(cls, module: Module, truth: Casing, random: Random) -> "Player":
        if module.deal:
            return cls(module, truth, module.deal(random, edgework_of(truth)))
        stages = (
            {slot: _dealt(slot, random) for slot in module.slots} for _ in range(module.stages)
        )
        return cls(module, truth, list(stages))

    @cached_property
    def answers(self) -> list[str]:
        """What the module's rules give for the puzzle itself, with nothing said or heard."""
        pages = (
            Page(
                0, {slot: Entry.holding(slot, cells, closed=True) for slot, cells in stage.items()}
            )
            for stage in self.puzzle
        )
        sheet = Sheet(0, self.module, tuple(pages))
        return [tell.answer for _, tell in progress(Notes(self.casing), sheet).tells]

    @property
    def opener(self) -> str:
        return example(ways_of(self.module.names))

    def rows(self, stage: int = 0) -> Iterator[str]:
        """What a player reads unasked, a row at a time."""
        for slot, cells in self.puzzle[stage].items() if self.puzzle else ():
            if slot.unprompted:
                rows = slot.rows_of(tuple(cells)) if slot.shape.width else [tuple(cells)]
                for field, row in zip_longest(slot.shape.fields, rows):
                    if field and field.is_a_word:
                        yield "".join(map(str, written(row))).lower()
                    elif written(row):
                        yield self._read(slot, filled(row))

    def reply(self, state: State) -> str | None:
        """What to say next. None once there is nothing to add."""
        notes, so_far = state.notes, progress(state.notes)
        if notes.module is not self.module:
            return self.opener
        if notes.sheet and notes.sheet.closed:
            return None
        match question := so_far.question:
            case Ask(slot) if question.asking and slot in (casing.INDICATORS, casing.PORTS):
                return _listed(self.casing, slot)
            case Ask(slot) if is_edgework(slot) and so_far.due:
                return self._go_on(question, notes.entry(so_far.due), 0)
            case Ask() if self.module.is_a_log:
                ((slot, cells),) = self.puzzle[so_far.stage].items()
                return f"stage {in_full(so_far.stage + 1)} is " * slot.echo + slot.say(
                    filled(cells)
                )
            case Ask() if so_far.stage < len(self.puzzle) and so_far.due:
                return self._go_on(question, notes.entry(so_far.due), so_far.stage) or DONE
            case Ask():
                return DONE
            case Check(slot, start, values):
                truth = self._truth(slot, so_far.stage)[start : question.stop]
                return "yes" if filled(truth) == filled(values) else self._read(slot, filled(truth))
            case YesOrNo(_, (*_, mark), _):
                return "yes" if self._holds(mark) else "no"
            case Wait():
                return SILENCE
        return None

    def _truth(self, slot: Slot, stage: int) -> Sequence[Cell | None]:
        return (
            self.casing.entry(slot).cells if is_edgework(slot) else self.puzzle[stage].get(slot, ())
        )

    def _go_on(self, ask: Ask, entry: Entry, stage: int) -> str | None:
        slot, shape = ask.slot, ask.slot.shape
        start = entry.draft.length if shape.is_list else entry.draft.gap or 0
        start = start if ask.start is None else ask.start
        rest = filled(self._truth(slot, stage)[start : shape.row_at(start)[1]])
        is_out_of_turn = not shape.is_list and start != (entry.draft.gap or 0)
        place = slot.span_name(*shape.row_at(start)) * is_out_of_turn
        return f"{place} {self._read(slot, rest)}".strip() if rest else None

    def _read(self, slot: Slot, cells: Sequence[Cell]) -> str:
        if slot in casing.TALLIES and slot.shape.size == 1:
            return in_full(int(cells[0]))
        if is_edgework(slot) or slot.join:
            return spoken_run(cells)
        if slot.shape.fields:
            return slot.say(cells)
        keywords = ways_of(slot.keywords)
        is_ambiguous = sum(set(cells) <= set(other.choices) for other in self.module.slots) > 1
        words, keyword = slot.say(cells), example(keywords)
        if words == keyword:
            return f"{keyword} says {words}"
        return f"{keyword * (is_ambiguous or len(words.split()) == 1)} {words}".strip()

    def _holds(self, mark: object) -> bool:
        if isinstance(mark, Value):
            return (mark.value,) == self.casing.entry(casing.VOWEL).values
        return any(mark in (item, replace(item, sort="")) for item in self.casing.items)
