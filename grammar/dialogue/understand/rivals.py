"""Other words that may have been said, and other parses: which become drafts, and which doubts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.api.entries import DOUBT
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.state import State
from grammar.dialogue.notes.work import Work
from grammar.dialogue.understand.candidates import Reading, readings, with_cost
from grammar.events import Hearing
from grammar.syntax.effort import Effort
from grammar.words.marks import RETRACTIONS, Name, Op, Part, Value

_GRAMMAR_WEIGHT = 2.5
"""The grammar's costs are more decisive than their size suggests, beside the recogniser's."""
_FAR_FETCHED = 2.5
"""A runner-up that fits better, but was heard this much worse, is confirmed."""
_MOST_FOR_FITTING = 5
"""Other talk fits nowhere, which is no reason to prefer words that were hardly heard."""
_WIDEST_RIVAL = 14


def runner_ups(
    language: Language, state: State, hearing: Hearing, best: Reading, effort: Effort
) -> Iterator[Reading]:
    """The recogniser's runner-ups. The state may make one of them the likeliest."""
    for text, cost in ((reading.text, reading.cost) for reading in hearing.readings[1:]):
        words = language.words_in(text)
        rival = readings(language, state, words, hearing.is_spoken, effort, most=3)[0]
        # The recogniser has weighed the words already, so only how they fit counts here.
        fit = (rival.cost - rival.parsed.cost) - (best.cost - best.parsed.cost)
        if best.work.refusal and rival.work.written:
            fit = -_MOST_FOR_FITTING
        if _means_something(rival) and not rival.work.refusal:
            yield with_cost(rival, best.cost - rival.cost + cost + max(fit, -_MOST_FOR_FITTING))


def has_a_close_rival(language: Language, hearing: Hearing, scope: str, effort: Effort) -> bool:
    """Whether words that were heard nearly as well would mean something else."""
    close = [language.words_in(each.text) for each in hearing.readings if each.cost < DOUBT]
    parses = (language.parses(words, scope, "", 1).paid_from(effort)[0] for words in close)
    return len(close) > 1 and len({parsed.meaning for parsed in parses}) > 1


def _means_something(reading: Reading) -> bool:
    marks = (m for m in reading.meaning if m in RETRACTIONS or not isinstance(m, Op | Value))
    return bool(reading.work.written) or any(marks)


def _may_be_settled(rival: Reading, best: Reading) -> bool:
    """Another parse is kept if the count will tell, or if it is about what was taken back."""
    aims = ([m for m in r.parsed.meaning if isinstance(m, Name | Part)] for r in (rival, best))
    uncounted = [p for p in best.work.written if p.slot.shape.is_list or p.slot.shape.size == 1]
    agrees = all(
        rival.work.notes.entry(p).cells == best.work.notes.entry(p).cells for p in uncounted
    )
    return (agrees and next(aims) == next(aims)) or rival.parsed.meaning == best.parsed.meaning


def _misses_an_explanation(rival: Reading, best: Reading) -> bool:
    """Without "two words" after it, "you are" would be in doubt again."""
    values = (
        mark for mark in rival.meaning if isinstance(mark, Value) and mark not in best.meaning
    )
    return any(each.alike and Value(each.value) in best.meaning for each in values)


def merged(best: Reading, heard: Sequence[Reading], parses: Sequence[Reading]) -> Work:
    """Readings that differ only in their values become drafts. Another close one is a doubt."""
    work, own = best.work, heard[0]
    parses = [
        with_cost(r, (r.cost - own.cost) * (_GRAMMAR_WEIGHT - 1) * (r.parsed != own.parsed))
        for r in parses
        if _may_be_settled(r, own) and not _misses_an_explanation(r, own)
    ]
    others = (
        r
        for r in (*heard, *parses)
        if r.work is not best.work and r.cost - best.cost < _WIDEST_RIVAL
    )
    alike = [rival for rival in others if _kind(rival.work) == _kind(work)]
    for place in work.written if alike else ():
        entry = work.notes.entry(place)
        drafts = [
            draft._replace(cost=draft.cost + max(rival.cost - best.cost, 0.01))
            for rival in alike
            for draft in rival.work.notes.entry(place).drafts
        ]
        work = work.noting(
            work.notes.with_entry(entry.ranked((*entry.drafts, *drafts)), place.stage)
        )
    close = (rival for rival in heard if rival.cost - best.cost < _FAR_FETCHED)
    return replace(work, unsure=work.unsure or any(_disputes(r.work, work) for r in close))


def _disputes(rival: Work, work: Work) -> bool:
    """One that only adds a stray value to another slot casts no doubt on these."""
    agrees = all(rival.notes.entry(p).cells == work.notes.entry(p).cells for p in work.written)
    only_adds = agrees and _kind(replace(rival, written=work.written)) == _kind(work)
    return _kind(rival) != _kind(work) and not (only_adds and work.written)


def _kind(work: Work) -> object:
    notes = work.notes
    return (
        work.written,
        work.requests,
        notes.stack,
        notes.casing.items,
        notes.aim,
        work.refusal,
        work.outcomes,
    )


def is_far_fetched(language: Language, hearing: Hearing, reading: Reading) -> bool:
    costs = (r.cost for r in hearing.readings if language.words_in(r.text) == reading.words)
    return min(costs, default=0.0) >= _FAR_FETCHED
