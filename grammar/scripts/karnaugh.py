"""Not Karnaugh Map."""

import re
from collections.abc import Mapping
from random import Random

from grammar.commands import numbered
from grammar.edgework import BATTERIES, EDGEWORK, INDICATORS, PORTS, SERIAL
from grammar.fields import Field
from grammar.meanings import Cell, Value
from grammar.notes import Notes
from grammar.phrases import Typed, choice, means, rare, repeat, series
from grammar.script import Answer, Rules, Sample, Script, Step, Stuck
from grammar.vocabulary import characters, digit_characters, spoken_run
from solver import karnaugh
from solver.edgework import Edgework
from solver.karnaugh import SIDE

_SIZE = SIDE * SIDE
_TRIT = choice(
    digit_characters("10"),
    means(Value("*"), "star", rare("asterisk", 1.0)),
    Typed(r"[01*]+", characters),
)
GRID = Field("karnaugh.grid", "grid", repeat(_TRIT), size=_SIZE, row=SIDE, echo=True)

_CLAUSES = choice(
    *(
        clause
        for row, start in enumerate(range(0, _SIZE, SIDE), 1)
        for clause in (
            GRID.select(series(numbered("row", row), "is?"), start, start + SIDE),
            GRID.select(series("from", numbered("row", row)), start, _SIZE),
        )
    )
)


def answer(solution: karnaugh.Solution) -> Answer:
    groups = _fours(solution.presses)
    return Answer(
        {"answer": solution.trits, "presses": solution.presses},
        groups=tuple(map(spoken_run, groups)),
        shown=groups,
        lead="Press",
        tail="Then S.",
        working=tuple(map(_in_words, solution.working)),
        edgework=EDGEWORK,
    )


def _decide(notes: Notes) -> Step:
    if question := notes.lacking(GRID):
        return question
    grid = notes.text(GRID)
    if karnaugh.is_lookalike(grid):
        return Stuck("That is plain Karnaugh Map, another module, or I misheard a row.")
    if question := notes.lacking(*EDGEWORK):
        return question
    counts = (notes.number(field) for field in (BATTERIES, INDICATORS, PORTS))
    return answer(karnaugh.solve(grid, Edgework(notes.text(SERIAL), *counts), notes.rules))


def _sample(random: Random, edgework: Mapping[str, Cell]) -> Sample:
    grid = ""
    while karnaugh.is_lookalike(grid):
        grid = "".join(random.choices(karnaugh.TRITS, k=_SIZE))
    counts = (int(edgework[field.key]) for field in (BATTERIES, INDICATORS, PORTS))
    solution = karnaugh.solve(grid, Edgework(str(edgework[SERIAL.key]), *counts))
    return Sample({GRID: tuple(grid)}, solution.trits)


def _in_words(step: str) -> str:
    return re.sub(r"[01*]{4}", lambda number: spoken_run(number[0]), step)


def _fours(text: str) -> tuple[str, ...]:
    return tuple(text[start : start + SIDE] for start in range(0, _SIZE, SIDE))


SCRIPT = Script(
    key="karnaugh",
    title="Not Karnaugh Map",
    opener=series("not karnaugh map?"),
    fields=(GRID,),
    decide=_decide,
    unprompted=(GRID,),
    clauses=lambda asked: rare(_CLAUSES),
    mutter=repeat(choice("one|two|three", rare("s"), Typed(r"[123]+", lambda _: ()))),
    rules=Rules("ending", karnaugh.ENDINGS),
    sample=_sample,
)
