"""Decides what an utterance is: a new sentence, the rest of the last, its correction, or noise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grammar import changes
from grammar.clauses import clauses_of, gist, line_up
from grammar.effects import Outcome, applied
from grammar.entries import Take
from grammar.events import Hearing
from grammar.graph import Position, position
from grammar.language import Context, Language
from grammar.meanings import Command, Item
from grammar.notes import DOUBT
from grammar.parser import Parse, parse
from grammar.replies import is_mid_row
from grammar.script import Answer
from grammar.state import State, Turn
from grammar.tokens import COMMA, after_retraction, is_retraction, is_small_talk, tokenize

NEAR_MISS = 0.15
"""From this confidence on, an utterance was probably meant for us, even if it is not accepted."""
ACCEPTED = 0.55
_SURE = 0.8
"""Below this, values are confirmed before they are used, and so are commands that destroy."""
CERTAIN = 0.96
_MOST_TOKENS_IN_A_TURN = 80


class Understood(NamedTuple):
    turn: Turn
    clauses: list[list[object]]
    """The readings of each clause, best first."""
    sure: bool


def doubted(hearing: Hearing) -> Hearing:
    """The same words, to be confirmed before they are used."""
    return replace(hearing, confidence=min(hearing.confidence, (ACCEPTED + _SURE) / 2))


def listening_for(language: Language, state: State) -> Position:
    nodes, last = {language.graph(state.context)}, state.turn
    if last and (so_far := _parse(language, last.context, last.tokens)):
        nodes |= so_far.nodes
    if last and gist(last.meaning) and not state.context.yes_or_no:
        nodes.add(language.retraction(last.context))
    return position(frozenset(nodes))


def understand(language: Language, state: State, hearing: Hearing) -> Understood | None:
    tokens, focus = tuple(tokenize(hearing.text)), state.context.focus
    rest = None if state.stopped else after_retraction(tokens)
    in_a_run = focus is not None and focus.size > 1
    if hearing.confidence < ACCEPTED or is_small_talk(rest or tokens, language.words, in_a_run):
        return None
    turn = _new_or_continued(language, state, tokens)
    if turn is None and rest:
        turn, tokens = _correction(language, state, rest), rest
    if turn is None or hearing.confidence < _least_confidence(state, turn, tokens):
        return None

    lead_in, rivals = turn.tokens[: -len(tokens)], []
    for reading in hearing.readings[1:]:
        words = tuple(tokenize(reading.text))
        words = (after_retraction(words) or words) if tokens is rest else words
        if parsed := _parse(language, turn.context, lead_in + words):
            rivals.append((reading.cost, parsed.meaning))
    clauses, clear = line_up(turn.meaning, rivals)
    sure = turn.sure and clear and hearing.confidence >= _SURE
    if not sure and ([Command.YES] in clauses or [Command.NO] in clauses):
        return None
    # If the turn is parsed again with more words, its runner-ups are gone, so doubt stands in.
    contested = any(cost < DOUBT and gist(rival) != gist(turn.meaning) for cost, rival in rivals)
    turn = replace(turn, sure=sure and not contested)
    first = clauses[0][0] if clauses else None
    if state.objected and not lead_in and isinstance(first, Take) and first.into.start is None:
        # Values for another field may have been meant for the one that was objected to.
        sure = sure and language.fields[first.into.field] is state.bomb.touched
        turn = replace(turn, bomb=changes.disputed(turn.bomb), sure=turn.sure and sure)
    # "One lit" and "two port plates" start like a count, but are not one.
    dangling = not turn.complete and _ends_in_a_count(language, turn)
    return Understood(turn, clauses, sure and not dangling)


def is_objection(state: State, hearing: Hearing) -> bool:
    """Whether this is a bare "no" to the row or value just said, and not to a question."""
    field, last = state.bomb.touched, state.turn
    if field is None or last is None or state.context.yes_or_no or hearing.confidence < NEAR_MISS:
        return False
    return 0 < len(gist(last.meaning)) <= field.row_size and is_retraction(tokenize(hearing.text))


def was_meant_for_us(language: Language, hearing: Hearing) -> bool:
    tokens = tuple(tokenize(hearing.text))
    words = [token for token in after_retraction(tokens) or tokens if token != COMMA]
    ours = sum(word in language.words or not word.isalpha() for word in words)
    return hearing.confidence >= NEAR_MISS and 3 * ours >= 2 * len(words) > 0


def _least_confidence(state: State, turn: Turn, tokens: Sequence[str]) -> float:
    values = gist(turn.meaning)
    if len(tokens) == 1 and not values:
        return ACCEPTED if turn.complete else _SURE
    if len(tokens) > 2 or len(values) < len(tokens):
        return ACCEPTED
    # A bare value or two is most often an exclamation, unless it was due just then.
    focus = state.context.focus
    is_reply = focus is not None and focus.size == len(tokens) == 1 and not focus.open_ended
    return ACCEPTED if is_reply or _may_be_reading_on(state) else CERTAIN


def _may_be_reading_on(state: State) -> bool:
    focus = state.context.focus
    if is_mid_row(state.bomb):
        return True
    if focus is None:
        return False
    entry = state.bomb.notes.entry(focus)
    # "One two" may have been two numbers after all, which would leave the row short.
    short = (draft for draft in entry.drafts if (draft.gap or 0) % focus.row_size)
    return entry.pauses > 0 or (focus.join is not None and any(d.cost < DOUBT for d in short))


def _ends_in_a_count(language: Language, turn: Turn) -> bool:
    values = gist(turn.meaning)[-1:]
    return any(value is not None and language.fields[key].size == 1 for key, value in values)


def _parse(language: Language, context: Context, tokens: Sequence[str]) -> Parse | None:
    return parse(language.graph(context), tokens, language.words)


def _tried(language: Language, turn: Turn) -> Outcome:
    return applied(language, turn, line_up(turn.meaning, ())[0], sure=True)


def _fresh(language: Language, state: State, tokens: tuple[str, ...]) -> Turn | None:
    context, depth = state.context, len(state.past)
    if parsed := _parse(language, context, tokens):
        return Turn(state.bomb, depth, context, tokens, parsed.meaning, parsed.complete, True)
    return None


def _new_or_continued(language: Language, state: State, tokens: tuple[str, ...]) -> Turn | None:
    fresh, last = _fresh(language, state, tokens), state.turn
    joined = last and (_joined(language, last, tokens) or _joined(language, last.longer, tokens))
    if last is None or joined is None:
        return fresh
    touched = state.bomb.touched
    cut_short = touched and touched.open_ended and state.bomb.notes.draft(touched).shaky
    if fresh is None or (cut_short and state.owes_prompt):
        return joined
    same_values = gist(joined.meaning) == gist(last.meaning + fresh.meaning)
    if not fresh.complete:
        # A new clause that is not yet finished casts no doubt on the finished one before it.
        return fresh if last.complete and same_values and gist(fresh.meaning) else joined
    # Where the pause changes the meaning, either reading is confirmed before it is used.
    agree = same_values or not joined.complete
    checks_itself = touched and touched.self_checking and not agree
    if checks_itself and isinstance(changes.decided(_tried(language, joined).bomb).step, Answer):
        return joined
    takes_back = not joined.complete and gist(joined.meaning) != gist(last.meaning)
    if not last.complete or takes_back:
        return replace(joined, sure=joined.sure and agree)
    return replace(fresh, sure=agree, longer=None if joined.complete else joined)


def _joined(language: Language, last: Turn | None, tokens: tuple[str, ...]) -> Turn | None:
    if last is None or len(last.tokens) > _MOST_TOKENS_IN_A_TURN:
        return None
    tokens = (*last.tokens, COMMA, *tokens)
    joined = _parse(language, last.context, tokens)
    if joined is None or joined == _parse(language, last.context, last.tokens):
        return None
    # "Serial" may have been a port after all.
    before, after = (sum(isinstance(m, Item) for m in each.meaning) for each in (last, joined))
    meaning, complete, sure = joined.meaning, joined.complete, last.sure and after >= before
    turn = Turn(last.bomb, last.depth, last.context, tokens, meaning, complete, sure)
    return None if last.complete and _tried(language, turn).overflow else turn


def _correction(language: Language, state: State, tokens: tuple[str, ...]) -> Turn | None:
    """The words after "no" or "sorry". Those that do not say where they go replace the last."""
    last, fresh = state.turn, _fresh(language, state, tokens)
    again = _parse(language, last.context, tokens) if last else None
    meaning = again.meaning if again and again.complete else fresh.meaning if fresh else ()
    first = next(iter(clauses_of(meaning)), None)
    if not (isinstance(first, Item) or (isinstance(first, Take) and first.into.start is None)):
        return fresh if fresh and fresh.complete else None
    if last is None or again is None or not again.complete:
        return fresh if isinstance(first, Item) else None
    field = language.fields[first.field if isinstance(first, Item) else first.into.field]
    was, now = gist(last.meaning), gist(meaning)
    # More than one row or item is too much to take back on a guess.
    if len(clauses_of(last.meaning)) > 1 or len(was) > max(len(now), field.row_size):
        return replace(fresh, sure=False) if fresh and isinstance(first, Item) else None
    if not was or {key for key, _ in was} != {field.key} or 2 * len(now) < len(was):
        return fresh if isinstance(first, Item) else None
    return Turn(last.bomb, last.depth, last.context, tokens, meaning, True, True)
