"""The dialogue: a pure function from a state and an utterance to a new state and events."""

from collections.abc import Mapping
from dataclasses import replace

from grammar import changes, requests, understanding
from grammar.clauses import gist
from grammar.effects import applied
from grammar.events import Heard, Hearing, Ignored, Line, Tone
from grammar.fields import Field
from grammar.graph import Position
from grammar.language import Language
from grammar.meanings import Command, Into, Open, OtherRules, Refusal
from grammar.notes import DOUBT
from grammar.replies import Reply, is_mid_row, prompt, report, row_lines, say, sentence
from grammar.script import Answer, Ask
from grammar.state import Bomb, Restore, State, Turn
from grammar.vocabulary import spoken

MOST_CHARACTERS = 2000
_DESTRUCTIVE = {
    Command.UNDO: "Undo?",
    Command.CANCEL: "Cancel this module?",
    Command.NEW_BOMB: "New bomb?",
}


class Dialogue:
    def __init__(self, language: Language | None = None) -> None:
        self.language = language or Language()

    def listening_for(self, state: State) -> Position:
        """What a recogniser is held to: a new sentence, or the rest of the last one."""
        return understanding.listening_for(self.language, state)

    def hear(self, state: State, hearing: Hearing) -> Reply:
        text = hearing.text
        if len(text) > MOST_CHARACTERS:
            refusal = f"That is over {MOST_CHARACTERS} characters; send it in shorter lines."
            events = [] if state.stopped else say(state, [refusal])[1]
            return state, [Ignored(text[:80] + "..."), *events]
        understood = understanding.understand(self.language, state, hearing)
        objected = not state.stopped and understanding.is_objection(state, hearing)
        if objected or understood:
            state = replace(state, objected=objected)
        if understood is None:
            puzzled = not state.stopped and understanding.was_meant_for_us(self.language, hearing)
            return state, [Ignored(text), *([Tone("puzzled")] if puzzled else [])]
        turn, clauses, sure = understood
        if [Command.MUTTER] in clauses:
            return replace(state, turn=turn), [Ignored(text)]
        state, events = self._obey(state, turn, clauses, sure)
        return state, [Heard(text), *events]

    def after_silence(self, state: State) -> Reply:
        """The player has said nothing for some seconds, and may be waiting for us."""
        bomb = state.bomb
        if state.stopped or not state.owes_prompt:
            return state, []
        state = replace(state, owes_prompt=False)
        field = bomb.half_read
        if field and isinstance(bomb.step, Answer):
            # No values followed, and muttered presses must not be taken for them.
            state = replace(state, bomb=changes.without_aim(bomb, field), turn=None)
            return state, say(state, ["Nothing changed."])[1]
        # A whole row's worth that ends short, in the last row, is a miscount and not a pause.
        short = bomb.notes.cells(field).count(None) if field else 0
        last_said = gist(state.turn.meaning) if state.turn else []
        miscounted = field and short < field.row_size <= len(last_said) + 1
        unsettled = field or (bomb.step.field if isinstance(bomb.step, Ask) else None)
        if unsettled and bomb.notes.missing(unsettled):
            waited = changes.decided(replace(bomb, waited=True))
            if not waited.notes.missing(unsettled):
                return report(bomb, replace(state, bomb=waited), insist=True)
        if field is None or not is_mid_row(bomb):
            return say(state, question) if (question := prompt(bomb)) else (state, [])
        if not miscounted:
            return state, []
        warning = sentence(f"{field.name}: {spoken(short)} short")
        detail = row_lines(bomb, field) if field.echo else map(Line, prompt(bomb, insist=True))
        return say(state, [warning, *detail])

    def after_restart(self, state: State, rules: Mapping[str, str]) -> Reply:
        """A new game, in which a bomb that this state holds is offered and never assumed."""
        fresh = State(Bomb(rules=rules))
        bomb = state.offer.bomb if isinstance(state.offer, Restore) else state.bomb
        if not bomb.entries:
            return fresh, []
        return say(replace(fresh, offer=Restore(bomb)), ["Resume the last bomb?"])

    def _obey(self, state: State, turn: Turn, clauses: list[list[object]], sure: bool) -> Reply:
        if not clauses:
            return replace(state, turn=turn, owes_prompt=True), []
        offer, first = state.offer, clauses[0][0]
        state = replace(state, offer=None, turn=None)
        if isinstance(offer, OtherRules) and first is Command.YES and len(clauses) > 1:
            # A correction explains the strike, so the rules stay as they are.
            clauses = clauses[1:]
        elif offer is not None and first is Command.YES:
            clauses, first = [[offer], *clauses[1:]], offer
        elif offer is not None and first is Command.NO:
            clauses = clauses[1:]
        elif not sure and (question := self._double_check(state.bomb, clauses)):
            return say(replace(state, offer=first), [question])
        if reply := requests.fulfil(self.language, state, first):
            return reply
        if first is Command.UNDO:
            if not state.past:
                return say(state, ["Nothing to undo."])
            undone = replace(state, bomb=state.past[-1], past=state.past[:-1])
            return report(state.bomb, undone, [_undone(state.bomb, undone.bomb)], insist=True)
        for mark in turn.meaning:
            if isinstance(mark, Refusal):
                return say(state, [mark.reason])
        state, events = self._change(state, turn, clauses, sure)
        # Parsed again without its offer, a "yes" would mean something else.
        return state if offer is None else replace(state, turn=None), events

    def _double_check(self, bomb: Bomb, clauses: list[list[object]]) -> str | None:
        mark, script = clauses[0][0], bomb.script
        if script and script.key in bomb.finished and clauses == [[Open(script.key)]]:
            return f"Another {script.title}?"
        if isinstance(mark, OtherRules) and (rules := self.language.scripts[mark.module].rules):
            return f"Other {rules.noun}?"
        return _DESTRUCTIVE.get(mark) if isinstance(mark, Command) else None

    def _change(self, state: State, turn: Turn, clauses: list[list[object]], sure: bool) -> Reply:
        bomb, remarks, overflow = applied(self.language, turn, clauses, sure)
        if overflow:
            bomb, aim = changes.aim_again(bomb, *overflow)
        bomb = changes.decided(bomb)
        past = state.past[: turn.depth] + ((turn.bomb,) if bomb != turn.bomb else ())
        after = replace(state, bomb=bomb, past=past, turn=turn)
        if overflow:
            return say(after, _too_many(overflow[0], aim))
        marks = [readings[0] for readings in clauses]
        if bomb.round != state.bomb.round and isinstance(state.bomb.step, Answer):
            after = replace(after, stepping=False)
        reopened = bool(marks) and isinstance(marks[-1], Open | Restore) and turn.bomb is state.bomb
        refused = marks == [Command.NO] and isinstance(bomb.step, Ask)
        return report(
            state.bomb, after, remarks, insist=reopened or refused or Command.DONE in marks
        )


def _undone(before: Bomb, after: Bomb) -> str:
    field = before.touched
    if field is None or before.notes.cells(field) == after.notes.cells(field):
        return "Undone."
    pairs = enumerate(zip(before.notes.cells(field), after.notes.cells(field), strict=True))
    rows = {field.row_at(index) for index, (old, new) in pairs if old != new}
    return sentence(f"{field.span_name(*min(rows)) if len(rows) == 1 else field.name} undone")


def _too_many(field: Field, aim: Into) -> list[str]:
    start = aim.start or 0
    if aim.any_block:
        return ["Too many values.", "That row again."]
    if aim.stop - start > field.row_size and start % field.block_size:
        return ["Too many values.", f"From {field.span_name(*field.row_at(start))} again."]
    return ["Too many values.", sentence(f"{field.span_name(start, aim.stop)} again")]


def is_finished(before: State, reply: Reply) -> bool:
    """Whether the utterance behind this reply ends where a player can be expected to stop."""
    state, events = reply
    bomb, turn = state.bomb, state.turn
    if not isinstance(events[0], Heard) or state.offer is not None:
        return False
    # Commands that destroy work wait for the full pause, in case a sentence follows.
    if turn is None:
        return len(state.past) == len(before.past)
    if not turn.complete or any(mark in turn.meaning for mark in _DESTRUCTIVE):
        return False
    field = bomb.touched
    if field is None or not gist(turn.meaning):
        return True
    if isinstance(bomb.step, Answer) and field.self_checking:
        return True
    draft = bomb.notes.draft(field)
    last = draft.cells[draft.joinable] if draft.joinable is not None else None
    joined = field.join(last, 1) if field.join and last is not None else None
    half_a_number = joined is not None and joined[1] < -1
    rivals = (each for each in bomb.notes.entry(field).drafts if each.cost < DOUBT / 2)
    may_go_on = any((rival.gap or 0) % field.row_size for rival in rivals)
    # After one row that ended out of step, a row's end is no sign that the player is done.
    may_go_on = may_go_on or bomb.notes.entry(field).pauses > 0
    return not (may_go_on or bomb.listing or field.open_ended or half_a_number)
