"""The dialogue: a pure function from a state and an utterance to a new state and events."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grammar import changes, requests
from grammar.clauses import gist, line_up
from grammar.entries import Take
from grammar.events import Heard, Hearing, Ignored, Line, Tone
from grammar.fields import Field
from grammar.graph import Position, position
from grammar.language import Context, Language
from grammar.meanings import Command, Into, Item, Open, OtherRules, Refusal
from grammar.notes import DOUBT
from grammar.parser import Parse, parse
from grammar.replies import Reply, is_mid_row, prompt, report, row_lines, say, sentence
from grammar.script import Answer, Ask
from grammar.state import Bomb, Restore, State, Turn
from grammar.tokens import COMMA, is_small_talk, tokenize
from grammar.vocabulary import spoken

MOST_CHARACTERS = 2000
NEAR_MISS = 0.15
"""From this confidence on, an utterance was probably meant for us, even if it is not accepted."""
ACCEPTED = 0.5
SURE = 0.8
"""Below this, values are confirmed before they are used, and so are commands that destroy."""

_MOST_TOKENS_IN_A_TURN = 80
_DESTRUCTIVE = {
    Command.UNDO: "Undo?",
    Command.CANCEL: "Cancel this module?",
    Command.NEW_BOMB: "New bomb?",
}


class _Outcome(NamedTuple):
    bomb: Bomb
    remarks: list[str]
    overflow: tuple[Field, Take] | None


class Dialogue:
    def __init__(self, language: Language | None = None) -> None:
        self.language = language or Language()

    def listening_for(self, state: State) -> Position:
        """What a recogniser is held to: a new sentence, or the rest of the last one."""
        nodes = {self.language.graph(state.context)}
        if state.turn and (so_far := self._parse(state.turn.context, state.turn.tokens)):
            nodes |= so_far.nodes
        return position(frozenset(nodes))

    def hear(self, state: State, hearing: Hearing) -> Reply:
        text = hearing.text
        if len(text) > MOST_CHARACTERS:
            refusal = f"That is over {MOST_CHARACTERS} characters; send it in shorter lines."
            events = [] if state.stopped else say(state, [refusal])[1]
            return state, [Ignored(text[:80] + "..."), *events]
        tokens = tuple(tokenize(text))
        turn = self._understand(state, tokens) if hearing.confidence >= ACCEPTED else None
        if turn is None:
            puzzled = not state.stopped and self._was_meant_for_us(hearing, tokens)
            return state, [Ignored(text), *([Tone("puzzled")] if puzzled else [])]

        lead_in = turn.tokens[: -len(tokens)]
        rivals = [
            (reading.cost, parsed.meaning)
            for reading in hearing.readings[1:]
            if (parsed := self._parse(turn.context, (*lead_in, *tokenize(reading.text))))
        ]
        clauses, clear = line_up(turn.meaning, rivals)
        sure = turn.sure and clear and hearing.confidence >= SURE
        contested = any(cost < DOUBT and gist(m) != gist(turn.meaning) for cost, m in rivals)
        turn = replace(turn, sure=sure and not contested)
        if [Command.MUTTER] in clauses:
            return replace(state, turn=turn), [Ignored(text)]
        if not sure and ([Command.YES] in clauses or [Command.NO] in clauses):
            return state, [Ignored(text), Tone("puzzled")]
        state, events = self._obey(state, turn, clauses, sure)
        return state, [Heard(text), *events]

    def after_silence(self, state: State) -> Reply:
        """The player has said nothing for some seconds, and may be waiting for us."""
        bomb = state.bomb
        if state.stopped or not state.owes_prompt:
            return state, []
        state = replace(state, owes_prompt=False)
        field = bomb.half_read
        # A whole row's worth that ends short, in the last row, is a miscount and not a pause.
        short = bomb.notes.cells(field).count(None) if field else 0
        last_said = gist(state.turn.meaning) if state.turn else []
        miscounted = field and short < field.row_size <= len(last_said) + 1
        if field and (miscounted or field.self_checking):
            waited = changes.decided(replace(bomb, waited=True))
            if not waited.notes.missing(field):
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

    def _parse(self, context: Context, tokens: Sequence[str]) -> Parse | None:
        return parse(self.language.graph(context), tokens, self.language.words)

    def _understand(self, state: State, tokens: tuple[str, ...]) -> Turn | None:
        """The words as a new sentence, or as the rest of the last one."""
        context, last = state.context, state.turn
        in_a_run = context.focus is not None and context.focus.size > 1
        if is_small_talk(tokens, self.language.words, in_a_run):
            return None
        parsed = self._parse(context, tokens)
        joined = last and (self._continued(last, tokens) or self._continued(last.longer, tokens))
        if parsed is None:
            return joined
        depth = len(state.past)
        fresh = Turn(state.bomb, depth, context, tokens, parsed.meaning, parsed.complete, True)
        if last is None or joined is None:
            return fresh
        touched = state.bomb.touched
        cut_short = touched and touched.open_ended and state.bomb.notes.draft(touched).shaky
        if not fresh.complete or (cut_short and state.owes_prompt):
            return joined
        # Where the pause changes the meaning, either reading is confirmed before it is used.
        agree = not joined.complete or gist(joined.meaning) == gist(last.meaning + fresh.meaning)
        checks_itself = touched and touched.self_checking and not agree
        if checks_itself and isinstance(changes.decided(self._tried(joined).bomb).step, Answer):
            return joined
        takes_back = not joined.complete and gist(joined.meaning) != gist(last.meaning)
        if not last.complete or takes_back:
            return replace(joined, sure=joined.sure and agree)
        return replace(fresh, sure=agree, longer=None if joined.complete else joined)

    def _continued(self, last: Turn | None, tokens: tuple[str, ...]) -> Turn | None:
        if last is None or len(last.tokens) > _MOST_TOKENS_IN_A_TURN:
            return None
        tokens = (*last.tokens, COMMA, *tokens)
        joined = self._parse(last.context, tokens)
        if joined is None or joined == self._parse(last.context, last.tokens):
            return None
        meaning, complete = joined.meaning, joined.complete
        turn = replace(last, tokens=tokens, meaning=meaning, complete=complete, longer=None)
        return None if last.complete and self._tried(turn).overflow else turn

    def _tried(self, turn: Turn) -> _Outcome:
        return self._applied(turn, line_up(turn.meaning, ())[0], sure=True)

    def _was_meant_for_us(self, hearing: Hearing, tokens: Sequence[str]) -> bool:
        words = [token for token in tokens if token != COMMA]
        ours = sum(word in self.language.words or not word.isalpha() for word in words)
        return hearing.confidence >= NEAR_MISS and 3 * ours >= 2 * len(words) > 0

    def _obey(self, state: State, turn: Turn, clauses: list[list[object]], sure: bool) -> Reply:
        if not clauses:
            return replace(state, turn=turn), []
        offer, first = state.offer, clauses[0][0]
        state = replace(state, offer=None, turn=None)
        if offer is not None and first is Command.YES:
            clauses, first = [[offer], *clauses[1:]], offer
        elif offer is not None and first is Command.NO:
            clauses = clauses[1:]
        elif not sure and (question := self._double_check(first)):
            return say(replace(state, offer=first), [question])
        if reply := requests.fulfil(self.language, state, first):
            return reply
        if first is Command.UNDO:
            if not state.past:
                return say(state, ["Nothing to undo."])
            undone = replace(state, bomb=state.past[-1], past=state.past[:-1])
            return report(state.bomb, undone, ["Undone."], insist=True)
        for mark in turn.meaning:
            if isinstance(mark, Refusal):
                return say(state, [mark.reason])
        state, events = self._change(state, turn, clauses, sure)
        # Parsed again without its offer, a "yes" would mean something else.
        return state if offer is None else replace(state, turn=None), events

    def _double_check(self, mark: object) -> str | None:
        if isinstance(mark, OtherRules) and (rules := self.language.scripts[mark.module].rules):
            return f"Other {rules.noun}?"
        return _DESTRUCTIVE.get(mark) if isinstance(mark, Command) else None

    def _applied(self, turn: Turn, clauses: list[list[object]], sure: bool) -> _Outcome:
        """The clauses applied to the bomb as it was when the turn began."""
        bomb, remarks, overflow = turn.bomb, [], None
        for readings in clauses:
            takes = [reading for reading in readings if isinstance(reading, Take)]
            if not takes:
                bomb, remark = self._apply(bomb, readings[0], sure, turn.depth)
                remarks += [remark] if remark else []
                continue
            field = self.language.fields[takes[0].into.field]
            if changed := changes.take_values(bomb, field, takes, sure):
                bomb = changed
            else:
                overflow = field, takes[0]
        return _Outcome(bomb, remarks, overflow)

    def _change(self, state: State, turn: Turn, clauses: list[list[object]], sure: bool) -> Reply:
        bomb, remarks, overflow = self._applied(turn, clauses, sure)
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
        return report(state.bomb, after, remarks, insist=reopened or refused)

    def _apply(self, bomb: Bomb, mark: object, sure: bool, number: int) -> tuple[Bomb, str]:
        match mark:
            case Command.YES | Command.NO:
                return changes.answer_question(bomb, mark is Command.YES), ""
            case Restore(earlier):
                return replace(earlier, rules=bomb.rules), "Resumed."
            case Command.DONE:
                return changes.end_list(bomb), ""
            case Command.NEW_BOMB:
                return Bomb(rules=bomb.rules), "New bomb."
            case Command.CANCEL if bomb.script:
                return changes.dropped(bomb, bomb.script), "Cancelled."
            case Open(module, afresh):
                return changes.open_module(bomb, self.language.scripts[module], afresh, number), ""
            case OtherRules(module) if rules := (script := self.language.scripts[module]).rules:
                bomb = changes.next_rules(bomb, script)
                return bomb, sentence(f"{rules.noun} {bomb.rules_of(script)} from now on")
            case Item(key):
                return changes.add_item(bomb, self.language.fields[key], mark, sure), ""
        return bomb, "No module is open."


def _too_many(field: Field, aim: Into) -> list[str]:
    start = aim.start or 0
    if aim.any_block:
        return ["Too many values.", "That row again."]
    if aim.stop - start > field.row_size and start % field.block_size:
        return ["Too many values.", f"From {field.span_name(*field.row_at(start))} again."]
    return ["Too many values.", sentence(f"{field.span_name(start, aim.stop)} again")]


def is_finished(reply: Reply) -> bool:
    """Whether the utterance behind this reply ends where a player can be expected to stop."""
    state, events = reply
    bomb, turn = state.bomb, state.turn
    if not isinstance(events[0], Heard) or state.offer is not None:
        return False
    if turn is None:
        # Commands that destroy work wait for the full pause, in case a sentence follows.
        return not any(mark.name.lower() in events[0].text for mark in _DESTRUCTIVE)
    if not turn.complete or any(mark in turn.meaning for mark in _DESTRUCTIVE):
        return False
    field = bomb.touched
    if field is None or isinstance(bomb.step, Answer) or not gist(turn.meaning):
        return True
    draft = bomb.notes.draft(field)
    last = draft.cells[draft.joinable] if draft.joinable is not None else None
    joined = field.join(last, 1) if field.join and last is not None else None
    half_a_number = joined is not None and joined[1] < -1
    return not (is_mid_row(bomb) or bomb.listing or field.open_ended or half_a_number)
