"""Two modules that players call by one name. The usual one is meant until the other fits better.

Then all that was said since that name is heard anew, as the other's.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from grammar.api.module import Module, Namesake
from grammar.api.steps import Ask, Wait
from grammar.api.view import Bomb
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, State, Trail
from grammar.dialogue.reply.report import Reply, ask
from grammar.events import Event, Heard, Hearing, Ignored, Reading, Say
from grammar.syntax.phrases import example, ways_of
from grammar.words.values import NATO
from grammar.words.weighing import VALUE_WORDS

_MOST_LINES, _MOST_WORDS_IN_A_LINE = 24, 60

Hear = Callable[[State, Hearing], Reply]


def minding_namesakes(language: Language, before: State, hearing: Hearing, hear: Hear) -> Reply:
    state, events = hear(before, hearing)
    module, trail = state.notes.module, before.trail
    if (
        module
        and module.key in language.namesakes
        and before.notes.find(state.notes.stack[-1]) is None
    ):
        trail = Trail(replace(before, trail=None), module.key)
    if trail is None or before.stopped or (module and module.needy):
        return state, events
    usual, other = language.modules[trail.key], language.namesakes[trail.key]
    words, signs = language.words_in(hearing.text), cast(Namesake, other.namesake)
    verdict = signs.is_settled(words, _view(state.notes))
    is_too_much = len(trail.lines) >= _MOST_LINES or len(words) > _MOST_WORDS_IN_A_LINE
    is_over = progress(state.notes).is_finished or is_too_much
    if is_over or module not in (usual, other) or (module is usual and verdict is False):
        return replace(state, trail=None), events
    trail = trail._replace(lines=(*trail.lines, hearing))
    is_troubled = _is_troubled(before, state) and not isinstance(events[0], Ignored)
    if module is other or is_troubled or verdict or _may_hold_a_word(other, words):
        rival, said = _replayed(language, trail, other if module is usual else None, hear)
        own, theirs = (rival, state) if module is usual else (state, rival)
        is_meant = verdict or signs.is_meant(_view(own.notes), _view(theirs.notes))
        is_possible = {rival.notes.module, module} == {usual, other}
        if is_possible and (is_meant is (module is usual) or progress(rival.notes).is_finished):
            state, events = _switched(rival, said, hearing, words)
    return replace(state, trail=None if verdict else trail), events


def _switched(state: State, events: list[Event], hearing: Hearing, words: Sequence[str]) -> Reply:
    """The player always hears of it."""
    first, *rest = events
    used = [word for word in getattr(first, "used", "").split() if word in words]
    if not any(isinstance(event, Say) for event in rest):
        state, rest = ask(state)
    return state, [Heard(hearing.text, " ".join(used) or "..."), *rest]


def _is_troubled(before: State, after: State) -> bool:
    question = progress(after.notes).question
    is_smooth = isinstance(question, Wait) or (isinstance(question, Ask) and not question.preface)
    is_aside = isinstance(question, Ask) and not question.slot.unprompted
    return is_aside or not is_smooth or after.notes.held == before.notes.held


def _may_hold_a_word(module: Module, words: tuple[str, ...]) -> bool:
    fields = [field for field in module.form.shape.fields if field.is_a_word] if module.form else []
    spelled = sum(word in NATO.values() for word in words)
    lengths = {spelled, *(len(word) for word in words if word not in VALUE_WORDS)}
    return any(field.fits(length) for field in fields for length in lengths)


def _view(notes: Notes) -> Bomb:
    pages = notes.sheet.pages if notes.sheet else ()
    return Bomb([page.entries for page in pages], notes.casing, "")


def _replayed(language: Language, trail: Trail, module: Module | None, hear: Hear) -> Reply:
    """With this module's name in the place of the shared one."""
    state, events = trail.before, list[Event]()
    for number, hearing in enumerate(trail.lines):
        if module:
            texts = (
                _renamed(language, r.text, trail.key, module, not number) for r in hearing.readings
            )
            costs = (reading.cost for reading in hearing.readings)
            hearing = replace(hearing, readings=tuple(map(Reading, texts, costs)))
        if number == len(trail.lines) - 1 and state.notes.sheet:
            state = replace(state, unnamed=state.notes.sheet.number)
        state, events = hear(state, hearing)
    return state, events


def _renamed(language: Language, text: str, key: str, module: Module, opens: bool) -> str:
    words = language.words_in(text)
    names = [name for each, name in language.names_in(words) if each == key]
    if not (names or opens):
        return text
    start, stop = min((n.start for n in names), default=0), max((n.stop for n in names), default=0)
    return " ".join((*words[:start], example(ways_of(module.names)), *words[stop:]))
