"""The state at a glance, for the terminal and the overlay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grammar.api.casing import COUNTS, EDGEWORK, SERIAL, Casing
from grammar.api.picture import Panel, Scene, drawn_twice
from grammar.api.steps import Tell, standing
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.score import score_of, title_of
from grammar.dialogue.notes.state import Notes, Sheet, State
from grammar.dialogue.reply.prompts import prompt

_BOXED = (SERIAL, *COUNTS)


@dataclass(frozen=True)
class Board:
    listening: bool
    edgework: tuple[Panel, ...]
    module: str = ""
    panels: tuple[Panel, ...] = ()
    question: str = ""
    answer: tuple[str, ...] = ()
    """In groups."""
    group: int | None = None
    """The group to light."""
    facts: tuple[str, ...] = ()
    """The edgework that has no panel."""
    stage: int | None = None
    """From 1, if the module has stages."""
    strikes: int = 0
    done: tuple[str, ...] = ()
    unfinished: tuple[str, ...] = ()
    """Modules that were left, or that a needy one cut in on."""


def board_of(state: State, spoken_group: int | None = None) -> Board:
    notes, casing, sheet = state.notes, state.notes.casing, state.notes.sheet
    edgework = Scene((), casing, question=progress(notes).question)
    score = score_of(state)
    question = "" if sheet and sheet.closed else " ".join(prompt(notes))
    board = Board(
        listening=not state.stopped,
        edgework=tuple(
            Panel.of(slot.name, edgework.tiles(slot))
            for slot in _BOXED
            if casing.entry(slot).values
        ),
        question=state.offer.question if state.offer else question,
        group=state.group if spoken_group is None else spoken_group,
        facts=tuple(_facts(casing)),
        strikes=score.strikes,
        done=score.done,
        unfinished=tuple(e.module.title for e in score.unfinished if e is not score.open),
    )
    return _with_module(board, notes, sheet, sheet.module.key in state.withheld) if sheet else board


def _with_module(board: Board, notes: Notes, sheet: Sheet, is_withheld: bool) -> Board:
    so_far, module = progress(notes), sheet.module
    # An answer stands until the next stage is begun, and no longer.
    is_begun = so_far.stage < len(sheet.pages) or not so_far.tells
    stage = so_far.stage if is_begun else so_far.tells[-1][0]
    tells = [tell for at, tell in so_far.tells if at == stage and not is_withheld]
    scene = Scene(
        [page.entries for page in sheet.pages],
        notes.casing,
        stage,
        [tell.answer for tell in tells],
        so_far.question,
    )
    panels = drawn_twice(module.picture or (lambda each: each.panels(*module.slots)), scene)
    earlier = {at for at, _ in so_far.tells if at < stage}
    return replace(
        board,
        module=title_of(notes, sheet),
        panels=tuple(panel for panel in panels if panel.rows),
        answer=_groups(standing(tells)),
        # Speech counts its groups from whichever of several answers it begins with.
        group=board.group if len(tells) == 1 else None,
        stage=(stage if module.is_a_log else len(earlier)) + 1 if module.stages > 1 else None,
    )


def _groups(tells: Sequence[Tell]) -> tuple[str, ...]:
    """An answer in groups stands alone. Single ones add up to a list."""
    each = [tell.shown or (tell.answer,) for tell in tells]
    return each[-1] if each and len(each[-1]) > 1 else tuple(" ".join(one) for one in each)


def _facts(casing: Casing) -> Iterator[str]:
    for slot in EDGEWORK.values():
        if slot not in _BOXED and (values := casing.entry(slot).values):
            yield slot.say(values)
    for item in casing.items:
        if item.label:
            yield " ".join(filter(None, ("" if item.count else "no", item.sort, item.label)))
