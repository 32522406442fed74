"""Every way to read a line: in which module, with which phrases, and what that would change."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import inf
from typing import NamedTuple

from grammar.api.casing import COUNTS
from grammar.dialogue.fill.search import Search
from grammar.dialogue.fill.write import Setting
from grammar.dialogue.language.language import NO_MODULE, Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, State
from grammar.dialogue.notes.work import Work
from grammar.dialogue.update.apply import COMMAND_EVIDENCE, applied
from grammar.syntax.effort import Effort
from grammar.syntax.parser import Parse
from grammar.syntax.phrases import Meaning
from grammar.words.marks import RETRACTIONS, Command, Name, Op, Open, Part, Stage, Times, Value

_PARSES = 8
_MOST_SCOPES = 3
_MOST_WORDS_IN_A_BREATH = 60
_WORTH_TRYING = 3.1
_WORTH_FINISHING = 12.0
"""In a long line, where a reading that has lost its way is costly to follow."""
_LEAST_CUE = 0.3
_ANSWERED = 0.6
"""The handicap of a module that may be over, against another that the line may open."""
_BACK_TO_WORK = 3.0
"""That of an answered needy module, against the one that it cut in on."""
_NAME_PASSED_OVER = 4.0
_NOT_A_CORRECTION = 3.0
_AFTER_A_SORRY = 1.5
_PLAIN_REPLY = 3.0


class Reading(NamedTuple):
    work: Work
    words: tuple[str, ...]
    scope: str
    parsed: Parse

    @property
    def cost(self) -> float:
        return self.work.cost


class _Scope(NamedTuple):
    key: str
    notes: Notes
    cost: float = 0.0
    opens: bool = False
    evidence: float = 0.0


def readings(
    language: Language,
    state: State,
    words: tuple[str, ...],
    spoken: bool,
    effort: Effort,
    most: int = _PARSES,
) -> list[Reading]:
    """Best first."""
    setting = Setting(Search(effort), spoken, False, state.interrupted, state.just_struck)
    scopes = list(_scopes(language, state, words))
    if len(words) <= _MOST_WORDS_IN_A_BREATH:
        return _in_scopes(language, state, words, scopes, setting, most)
    # A long line is a series of modules, and seldom begins with the values of a later one.
    named = language.cues_in(words)[1]
    for count in (1, _MOST_SCOPES):
        kept = [scope for scope in scopes if not (scope.opens and scope.key in named[count:])]
        found = _in_scopes(language, state, words, kept, setting, most)
        can_afford_more = effort.spent * _MOST_SCOPES < effort.most
        if not (found[0].work.refusal and named[count:] and can_afford_more):
            break
    return found


def _in_scopes(
    language: Language,
    state: State,
    words: tuple[str, ...],
    scopes: Sequence[_Scope],
    setting: Setting,
    most: int,
) -> list[Reading]:
    candidates = [
        (scope.cost + cost + more, scope, parsed, meaning)
        for scope in scopes
        for parsed, cost in _parses(language, words, scope, most, setting.search.effort)
        for meaning, more in _meanings(state, scope, parsed.meaning)
    ]
    least, tried, found = inf, set(), []
    for cost, scope, parsed, meaning in sorted(candidates, key=lambda each: each[0]):
        if cost > least + _WORTH_TRYING:
            break
        if (key := (id(scope.notes), meaning)) not in tried:
            tried.add(key)
            if len(words) > _MOST_WORDS_IN_A_BREATH:
                setting.search.ceiling = least + _WORTH_FINISHING
            if work := applied(language, Work(scope.notes, cost, scope.evidence), meaning, setting):
                found.append(Reading(work, words, scope.key, parsed))
                least = min(least, max(work.cost, cost))
    return sorted(found, key=lambda each: each.cost - _PLAIN_REPLY * _is_plain_reply(state, each))


def _is_plain_reply(state: State, reading: Reading) -> bool:
    """A word or two that fill the slot that is due are that value, whatever else they mean."""
    due = reading.work.due
    fits = due is not None and reading.work.written == (due,) and due.slot.shape.size == 1
    fits = fits and len(reading.parsed.meaning) == 1
    return (
        fits
        and len(reading.words) <= 2
        and not reading.parsed.skipped
        and not state.offer
        and not state.correction
    )


def _parses(
    language: Language, words: tuple[str, ...], scope: _Scope, most: int, effort: Effort
) -> list[tuple[Parse, float]]:
    parses = language.parses(words, scope.key, subject_of(scope.notes), most).paid_from(effort)
    if not scope.opens:
        return [(parsed, _cost_in(language, words, scope, parsed)) for parsed in parses]
    # A module's idle idioms are no reason to open it.
    idle = max(-1.7 * len(parses[0].meaning) - parses[0].cost, 0.0)
    return [(parsed, parsed.cost + idle) for parsed in parses]


def _cost_in(language: Language, words: tuple[str, ...], scope: _Scope, parsed: Parse) -> float:
    entered = [mark.scope for mark in parsed.meaning if isinstance(mark, Open)]
    if not entered:
        others = set(language.cues_in(words)[1]) - {scope.key}
        is_named = any(not language.is_own_word(scope.key, key) for key in others if scope.key)
        return parsed.cost + _NAME_PASSED_OVER * (is_named and progress(scope.notes).may_be_over)
    # Words that were passed over may matter more to the module that the line goes on in.
    here, there = (language.tokens(words, key) for key in (scope.key, entered[-1]))
    inside = (at for at in parsed.skipped if at in parsed.extent)
    return parsed.cost + sum(
        max(there[at].between.cost - here[at].between.cost, 0) for at in inside
    )


def subject_of(notes: Notes) -> str:
    """The kind of edgework that is being listed or asked for."""
    is_counted = notes.focus and notes.focus.slot in notes.casing.totalled
    places = (progress(notes).due, None if is_counted else notes.focus)
    slots = (notes.casing.listing, *(place.slot for place in places if place))
    return notes.aim.name or next((slot.name for slot in slots if slot and slot in COUNTS), "")


def described(language: Language, state: State, words: tuple[str, ...]) -> Mapping[str, float]:
    """How strongly this line and the last speak of each module."""
    weights, named = language.cues_in(words)
    return _added(state.hints, weights, dict.fromkeys(named, 1.0))


def _added(*weights: Mapping[str, float]) -> defaultdict[str, float]:
    """Heaviest first."""
    sums = {key: sum(each.get(key, 0.0) for each in weights) for key in sorted(chain(*weights))}
    return defaultdict(float, sorted(sums.items(), key=lambda item: -item[1]))


def _scopes(language: Language, state: State, words: tuple[str, ...]) -> Iterator[_Scope]:
    notes, so_far = state.notes, progress(state.notes)
    cues, named = language.cues_in(words)
    weights = _added(state.hints, cues)
    current = notes.module.key if notes.module else NO_MODULE
    # A module that is under way explains its own description.
    own = 0.0 if so_far.is_finished else min(_cost_to_open(weights[current]) - 1.0, 0.0)
    is_dealt_with = notes.module and notes.module.needy and so_far.is_finished
    if is_dealt_with and len(notes.stack) > 1:
        beneath = sheets.resumed(notes)
        yield _Scope(beneath.module.key if beneath.module else NO_MODULE, beneath)
        own += _BACK_TO_WORK * (not progress(beneath).is_finished and not weights[current])
    yield _Scope(current, notes, own + _ANSWERED * so_far.may_be_over)
    for key in sorted(named):
        cost = 0.5 + min(_cost_to_open(weights[key]), 0.0)
        yield _Scope(key, notes, min(cost, 0.5 - cues[key]), True, 3.0 * min(cues[key], 1.5))
    for key, weight in list(weights.items())[:_MOST_SCOPES]:
        if (
            weight >= (0.8 if named else _LEAST_CUE)
            and key not in named
            and (key != current or so_far.is_finished)
        ):
            evidence = min(cues[key], 1.5) * COMMAND_EVIDENCE * 1.5 - COMMAND_EVIDENCE
            interrupts = bool(current) and not (so_far.may_be_over or language.modules[key].needy)
            cost = _cost_to_open(weight) + 1.0 * (key == current) + 1.5 * interrupts
            yield _Scope(key, notes, cost, True, evidence)


def _cost_to_open(weight: float) -> float:
    return 4.5 - 5.0 * min(weight, 1.6)


def _meanings(state: State, scope: _Scope, meaning: Meaning) -> Iterator[tuple[Meaning, float]]:
    if scope.opens:
        yield _opening_first(scope.key, meaning), 0.0
        return
    if state.offer and (reply := _as_reply(state, meaning)) is not None:
        yield reply, -1.5
    elif state.correction and any(isinstance(mark, Value) for mark in meaning):
        yield (Op.NO, *meaning), 0.0 if state.correction.is_firm else _AFTER_A_SORRY
        yield meaning, _NOT_A_CORRECTION * state.correction.is_firm
    else:
        yield meaning, 0.0


def _opening_first(key: str, meaning: Meaning) -> Meaning:
    """In "blue button" the value comes before the name of the module that it belongs to."""
    own = [mark for mark in meaning if isinstance(mark, Open) and mark.scope == key]
    kinds = Value | Name | Part | Times | Stage | Open
    first = next((at for at, mark in enumerate(meaning) if isinstance(mark, kinds)), len(meaning))
    rest = (mark for mark in meaning[first:] if mark not in own)
    return (*meaning[:first], own[0] if own else Open(key), *rest)


def _as_reply(state: State, meaning: Meaning) -> Meaning | None:
    """A "yes" or "no" counts unless a correction follows, which says more than either."""
    marks = [mark for mark in meaning if mark not in (Op.BREAK, Op.AND, Op.SORRY, Op.HEDGE)]
    if state.offer is None or not marks:
        return None
    first, rest = marks[0], tuple(mark for mark in marks if mark != marks[0])
    if first in (Op.NO, Op.NOT, Op.WRONG) and set(rest) <= {*RETRACTIONS, Op.NOT, Op.WRONG}:
        return (*state.offer.no, Command.YES)
    if (
        first is Command.YES
        and not {Op.NO, Op.MISTAKE} & set(rest)
        and not (rest and state.offer.alone)
    ):
        return (*state.offer.yes, Command.YES, *rest)
    if first is Op.NO and isinstance(rest[0], Value):
        return rest
    return None


def with_cost(reading: Reading, cost: float) -> Reading:
    return reading._replace(work=replace(reading.work, cost=reading.cost + cost))
