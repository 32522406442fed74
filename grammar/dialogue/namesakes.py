"""A module that was opened may turn out to be another of its family.

Then all that was said since is heard anew, as the other's.
"""

from collections.abc import Callable
from dataclasses import replace

from grammar.api.module import Module
from grammar.api.steps import Ask, Wait
from grammar.api.view import Bomb
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, State, Trail
from grammar.dialogue.reply.report import Reply, ask
from grammar.dialogue.understand.colours import family_of, member_corrected, member_described
from grammar.events import Event, Heard, Hearing, Ignored, Reading, Say
from grammar.syntax.phrases import example, ways_of
from grammar.words.roles import SECOND_THOUGHTS
from grammar.words.values import NATO
from grammar.words.weighing import VALUE_WORDS

_MOST_LINES, _MOST_WORDS_IN_A_LINE = 24, 60

Hear = Callable[[State, Hearing], Reply]


def minding_namesakes(language: Language, before: State, hearing: Hearing, hear: Hear) -> Reply:
    reply = state, events = hear(before, hearing)
    sheet, trail = state.notes.sheet, before.trail
    is_new = sheet is not None and before.notes.find(sheet.number) is None
    opens = sheet is not None and is_new and family_of(language, sheet.module)
    if before.stopped or not (trail or opens):
        return reply
    turn = _Turn(language, before, hearing, hear)
    if len(turn.words) > _MOST_WORDS_IN_A_LINE or (trail and len(trail.lines) >= _MOST_LINES):
        return replace(state, trail=None), events
    if trail and (corrected := turn.with_colour_corrected(trail, state, is_new)):
        return corrected
    if sheet and opens:
        trail = Trail(replace(before, trail=None), sheet.module.key)
        if described := turn.with_colour_described(trail, sheet.module, sheet.is_blank):
            return described
    if trail is None or (sheet and sheet.module.needy):
        return reply
    return turn.followed(trail._replace(lines=(*trail.lines, hearing)), state, events)


class _Turn:
    def __init__(self, language: Language, before: State, hearing: Hearing, hear: Hear) -> None:
        self._language, self._before, self._hearing, self._hear = language, before, hearing, hear
        self.words = language.words_in(hearing.text)

    def with_colour_described(self, trail: Trail, module: Module, is_blank: bool) -> Reply | None:
        language = self._language
        member = member_described(language, module, self.words, is_blank)
        if member is None or member is module or language.names_in(self.words):
            return None
        line = Hearing.typed(_name_of(module)) if is_blank else self._hearing
        return self._as(member, trail._replace(lines=(line,)))

    def with_colour_corrected(self, trail: Trail, after: State, is_new: bool) -> Reply | None:
        """`after` is what the line does by itself. It may be for another module, or a value."""
        language, notes = self._language, self._before.notes
        if notes.sheet is None or not (family := family_of(language, notes.sheet.module)):
            return None
        is_firm = not {*SECOND_THOUGHTS, "not", "mine"}.isdisjoint(self.words)
        named = {language.modules[key] for key, _ in language.names_in(self.words)}
        is_idle = is_new or after.notes.sheets == notes.sheets or after.notes.held == notes.held
        is_early = len(notes.sheet.pages[0].entries) <= 1 and not named
        if not (is_idle and named <= {*family.values()} and (is_firm or is_early)):
            return None
        member = member_corrected(language, notes.sheet.module, self.words, notes.sheet.is_blank)
        return self._as(member, trail) if member and member.key != trail.key else None

    def followed(self, trail: Trail, state: State, events: list[Event]) -> Reply:
        """The trail is kept while its module is unfinished. A namesake may come to fit better."""
        module, usual = state.notes.module, self._language.modules[trail.key]
        other = self._language.namesakes.get(trail.key)
        if progress(state.notes).is_finished or module not in (usual, other):
            return replace(state, trail=None), events
        if other is None or other.namesake is None:
            return replace(state, trail=trail), events
        verdict = other.namesake.is_settled(self.words, _view(state.notes))
        if verdict is False and module is usual:
            return replace(state, trail=None), events
        is_troubled = _is_troubled(self._before, state) and not isinstance(events[0], Ignored)
        latest = (self._language.words_in(line.text) for line in trail.lines[-2:])
        has_a_word = any(_may_hold_a_word(other, words) for words in latest)
        if module is other or is_troubled or verdict or has_a_word:
            lines = self._renamed(other, trail) if module is usual else trail
            rival, said = self._replayed(lines)
            own, theirs = (rival, state) if module is usual else (state, rival)
            is_meant = verdict or other.namesake.is_meant(_view(own.notes), _view(theirs.notes))
            is_better = is_meant is (module is usual) or progress(rival.notes).is_finished
            if is_better and {rival.notes.module, module} == {usual, other}:
                state, events = self._announced(rival, said)
        return replace(state, trail=None if verdict else trail), events

    def _as(self, member: Module, trail: Trail) -> Reply | None:
        trail = self._renamed(member, trail)
        state, events = self._replayed(trail)
        is_over = progress(state.notes).is_finished
        state = replace(state, trail=None if is_over else trail)
        return self._announced(state, events) if state.notes.module is member else None

    def _announced(self, state: State, events: list[Event]) -> Reply:
        first, *rest = events
        used = [word for word in getattr(first, "used", "").split() if word in self.words]
        if not any(isinstance(event, Say) for event in rest):
            state, rest = ask(state)
        return state, [Heard(self._hearing.text, " ".join(used) or "..."), *rest]

    def _replayed(self, trail: Trail) -> Reply:
        state, events = trail.before, list[Event]()
        for number, hearing in enumerate(trail.lines, 1):
            if number == len(trail.lines) and state.notes.sheet:
                state = replace(state, unnamed=state.notes.sheet.number)
            state, events = self._hear(state, hearing)
        return state, events

    def _renamed(self, member: Module, trail: Trail) -> Trail:
        def renamed(reading: Reading, opens: bool) -> Reading:
            words = self._language.words_in(reading.text)
            names = [name for key, name in self._language.names_in(words) if key == trail.key]
            start = min((name.start for name in names), default=0)
            stop = max((name.stop for name in names), default=0)
            text = " ".join((*words[:start], _name_of(member), *words[stop:]))
            return replace(reading, text=text) if names or opens else reading

        lines = (
            replace(line, readings=tuple(renamed(each, number == 0) for each in line.readings))
            for number, line in enumerate(trail.lines)
        )
        return trail._replace(key=member.key, lines=tuple(lines))


def _name_of(module: Module) -> str:
    return example(ways_of(module.names))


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
