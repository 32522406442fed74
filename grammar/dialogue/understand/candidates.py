"""Every way to read a line: in which module, with which phrases, and what that would change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from math import inf
from typing import NamedTuple

from grammar.api.casing import COUNTS, TALLIES
from grammar.api.slots import filled
from grammar.dialogue.fill.search import Search
from grammar.dialogue.fill.write import Setting
from grammar.dialogue.language.language import NO_MODULE, Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Offer, State, is_edgework
from grammar.dialogue.notes.work import Work
from grammar.dialogue.understand.open_words import with_open_words
from grammar.dialogue.understand.scopes import MOST_SCOPES, Scope, scopes
from grammar.dialogue.update.apply import applied
from grammar.syntax.effort import Effort
from grammar.syntax.parser import Parse
from grammar.syntax.phrases import Meaning
from grammar.syntax.prices import price
from grammar.words.marks import (
    RETRACTIONS,
    Axis,
    Command,
    Item,
    Name,
    Op,
    Open,
    Part,
    Stage,
    Times,
    Value,
    opener_in,
)
from solver.edgework import SERIAL_LENGTH

_PARSES, _MORE_PARSES = 8, 32
_MOST_WORDS_IN_A_BREATH = 60
_MOST_BESIDE_VALUES = 6
_WORTH_TRYING = 3.1
_WORTH_FINISHING = 12
"""In a long line, where a reading that has lost its way is costly to follow."""


class Reading(NamedTuple):
    work: Work
    words: tuple[str, ...]
    scope: Scope
    parsed: Parse
    meaning: Meaning = ()
    """The parse's marks as they were applied, with the module's opening or what a reply means."""
    is_reply: bool = False
    has_talk: bool = False
    """It passes over words that have no role."""
    is_muttered: bool = False
    """It only says our answer over."""

    @property
    def cost(self) -> float:
        return self.work.cost


def readings(
    language: Language,
    state: State,
    words: tuple[str, ...],
    spoken: bool,
    effort: Effort,
    most: int = _PARSES,
) -> list[Reading]:
    """Best first."""
    key = state.notes.module.key if state.notes.module else NO_MODULE
    at_hand = language.parses(words, key, subject_of(state.notes), most)[0]
    setting, every = (
        setting_for(state, spoken, effort),
        list(scopes(language, state, words, at_hand)),
    )
    if len(words) <= _MOST_WORDS_IN_A_BREATH:
        found = _in_scopes(language, state, words, every, setting, most)
        if most == _PARSES and _is_crowded(found[0]) and effort.spent * _PARSES < effort.most:
            return _in_scopes(language, state, words, every, setting, _MORE_PARSES)
        return found
    # A long line is a series of modules, and seldom begins with the values of a later one.
    named = language.named(words)
    for count in (1, MOST_SCOPES):
        kept = [scope for scope in every if not (scope.opener and scope.key in named[count:])]
        found = _in_scopes(language, state, words, kept, setting, most)
        can_afford_more = effort.spent * MOST_SCOPES < effort.most
        if not (found[0].work.refusal and named[count:] and can_afford_more):
            break
    return found


def _is_crowded(best: Reading) -> bool:
    """In a sentence, slight variants of a parse that does not fit may crowd out one that does."""
    work = best.work
    misfit = best.cost - best.parsed.cost - best.scope.cost
    is_poor = work.refusal or (work.written and (work.homeless or misfit > _WORTH_TRYING))
    return len(best.words) >= SERIAL_LENGTH and bool(is_poor)


def setting_for(state: State, spoken: bool, effort: Effort) -> Setting:
    was_prompted = not state.is_reading_on and any("?" in line.text for line in state.last[-1:])
    return Setting(
        Search(effort), spoken, False, state.interrupted, state.just_struck, was_prompted
    )


def _in_scopes(
    language: Language,
    state: State,
    words: tuple[str, ...],
    scopes: Sequence[Scope],
    setting: Setting,
    most: int,
) -> list[Reading]:
    subject, effort = subject_of(state.notes), setting.search.effort
    candidates = [
        (scope.cost + cost + more, scope, parsed, copy, is_reply)
        for scope in scopes
        for parsed, cost in _parses(language, state, words, scope, subject, most, effort)
        for meaning, more, is_reply in _meanings(
            state, scope, _undescribed(language, words, scope, parsed)
        )
        for copy in ([meaning] if is_reply else _for_each_copy(language, state.notes, meaning))
    ]
    least, tried, found = inf, set(), []
    for cost, scope, parsed, meaning, is_reply in sorted(candidates, key=lambda each: each[0]):
        if cost > least + _WORTH_TRYING:
            break
        if meaning not in tried:
            tried.add(meaning)
            if len(words) > _MOST_WORDS_IN_A_BREATH:
                setting.search.ceiling = least + _WORTH_FINISHING
            apply = partial(applied, language, Work(state.notes).weighed(cost), setting=setting)
            if work := apply(meaning):
                if not is_reply:
                    line = (words, parsed, meaning)
                    work, parsed, meaning = with_open_words(language, work, *line, apply)
                # What a bare reply stands for has been weighed before.
                work = replace(work, cost=cost) if is_reply and len(words) == 1 else work
                is_idle = work.written and all(is_edgework(place.slot) for place in work.written)
                work = work.paying(
                    "a guess that takes only edgework", scope.is_guess and bool(is_idle)
                )
                work = work.paying("a mod's value amid edgework", _is_amid_edgework(work, meaning))
                found.append(Reading(work, words, scope, parsed, meaning, is_reply))
                least = min(least, max(work.cost, cost))
    return sorted(found, key=lambda r: r.cost + price("a plain reply", _is_plain_reply(state, r)))


def _is_amid_edgework(work: Work, meaning: Meaning) -> bool:
    """Its words, such as "and" or "forty five", are values of many a mod."""
    module, named = work.notes.module, {mark.slot for mark in meaning if isinstance(mark, Name)}
    own = [place.slot.name for place in work.written if not is_edgework(place.slot)]
    is_mixed = 0 < len(own) < len(work.written) and named.isdisjoint(own)
    return is_mixed and module is not None and module.is_rare and not opener_in(meaning)


def _is_plain_reply(state: State, reading: Reading) -> bool:
    """A word or two that fill the slot that is due are that value, whatever else they mean."""
    due = reading.work.due
    fits = due is not None and reading.work.written == (due,) and due.slot.shape.size == 1
    is_bare = len(reading.parsed.meaning) == 1 and not reading.parsed.skipped
    is_awaited = not (state.offer or state.correction or reading.scope.is_guess)
    return fits and is_bare and len(reading.words) <= 2 and is_awaited


def _parses(
    language: Language,
    state: State,
    words: tuple[str, ...],
    scope: Scope,
    subject: str,
    most: int,
    effort: Effort,
) -> list[tuple[Parse, float]]:
    parses = language.parses(words, scope.key, subject, most).paid_from(effort)
    if any(language.modules[key].is_rare for key in language.named(words)):
        parses = [each for each in parses if _opens_only(each, language.named(words))] or parses
    if scope.opener is None:
        return [(each, _cost_in(language, state, words, scope.key, each)) for each in parses]
    # A module's idle idioms are no reason to open it.
    idle = max(
        price(
            "the most that a mark is worth to a guess"
            if scope.is_guess
            else "the most that a mark is worth",
            len(parses[0].meaning),
        )
        - parses[0].cost,
        0,
    )
    return [(parsed, parsed.cost + idle) for parsed in parses]


def _opens_only(parsed: Parse, named: Sequence[str]) -> bool:
    return all(mark.scope in named for mark in parsed.meaning if isinstance(mark, Open))


def _cost_in(
    language: Language, state: State, words: tuple[str, ...], key: str, parsed: Parse
) -> float:
    entered = [mark.scope for mark in parsed.meaning if isinstance(mark, Open)]
    if not entered:
        others = set(language.named(words)) - {key}
        is_named = any(not language.is_own_word(key, other) for other in others if key)
        is_free = progress(state.notes).may_be_over
        return parsed.cost + price("a module's name passed over", is_named and is_free)
    # Words that were passed over may matter more to the module that the line goes on in.
    here, there = (language.tokens(words, each) for each in (key, entered[-1]))
    inside = (at for at in parsed.skipped if at in parsed.extent)
    return parsed.cost + sum(
        max(there[at].between.cost - here[at].between.cost, 0) for at in inside
    )


def subject_of(notes: Notes) -> str:
    """The kind of edgework that is being listed or asked for."""
    is_counted = notes.focus and notes.focus.slot in notes.casing.totalled
    places = (progress(notes).due, None if is_counted else notes.focus)
    slots = (notes.casing.listing, *(place.slot for place in places if place))
    subjects = (slot for slot in slots if slot and slot in COUNTS)
    asked = [due.slot] if (due := progress(notes).due) and due.slot in TALLIES else []
    return notes.aim.name or next((slot.name for slot in (*asked, *subjects)), "")


def _undescribed(
    language: Language, words: tuple[str, ...], scope: Scope, parsed: Parse
) -> Meaning:
    """A value or two before a mod's name, or in a sentence on its looks, are none of its values."""
    meaning, opener = parsed.meaning, opener_in(parsed.meaning)
    is_new = scope.opener is not None and not isinstance(scope.opener.copy, int)
    is_for_another = opener and opener.scope != scope.key and not scope.is_guess
    if is_for_another or not (is_new and language.modules[scope.key].is_rare):
        return meaning
    is_a_sentence = len(parsed.skipped) > _MOST_BESIDE_VALUES and scope.is_guess
    names = (name for key, name in language.names_in(words) if key == scope.key)
    start = next((name.start for name in names if name.start in parsed.skipped), 0)
    ahead = sum(len(phrase.marks) for phrase in parsed.phrases if phrase.tokens[-1] < start)
    at = meaning.index(opener) if opener else max(len(meaning) * is_a_sentence, ahead)
    before = meaning[:at]
    is_named = opener and any(isinstance(mark, Name | Stage) for mark in before)
    is_asked_for = language.modules[scope.key].is_a_log and any(
        isinstance(mark, Value) and isinstance(mark.value, str) for mark in before
    )
    if is_named or is_asked_for or sum(isinstance(mark, Value) for mark in before) > 2:
        return meaning
    return (*(mark for mark in before if not isinstance(mark, Value | Part | Name)), *meaning[at:])


def _meanings(
    state: State, scope: Scope, meaning: Meaning
) -> Iterator[tuple[Meaning, float, bool]]:
    """Each with its cost, and whether it is the reply to our question."""
    reply = _as_reply(state.offer, meaning) if state.offer else None
    held = state.offer.named.get(scope.key) if state.offer and scope.opener else None
    if held and (reply is None or opener_in(meaning)):
        yield _after_the_held(held, meaning), price("a reply to our question"), False
    elif reply is not None and not (scope.opener and opener_in(meaning)):
        yield from [(reply, price("a reply to our question"), True)] * (not scope.opener)
    elif scope.opener:
        leading = takewhile(lambda mark: isinstance(mark, Op), meaning)
        takes_back = scope.is_guess and (
            any(mark in (Op.NO, Op.MISTAKE, Op.NOT) for mark in leading)
            or bool(state.correction and state.correction.is_firm)
        )
        cost = price("a correction for another module", takes_back)
        yield _opening_first(scope.opener, meaning), cost, False
    elif state.correction and any(isinstance(mark, Value) for mark in meaning):
        is_firm = state.correction.is_firm
        yield (Op.NO, *meaning), price("a correction after a mere sorry", not is_firm), False
        yield meaning, price("no correction after a no", is_firm), False
    else:
        yield meaning, 0.0, False


def _after_the_held(held: Meaning, meaning: Meaning) -> Meaning:
    """The line shows which module the last was for, whose values count unless it says them anew."""
    old, new = ([mark for mark in each if isinstance(mark, Value)] for each in (held, meaning))
    opener, named = opener_in(held), opener_in(meaning)
    if named and named.copy:
        held = tuple(named if mark is opener else mark for mark in held)
        opener = named
    rest = [m for m in meaning if not (opener and isinstance(m, Open) and m.scope == opener.scope)]
    rest = rest[1:] if rest[:1] in ([Op.NO], [Command.YES]) else rest
    is_anew = bool(new) and new[:2] == old[: len(new[:2])]
    return (opener, *rest) if is_anew else (*held, Op.PAUSE, *rest)


def _opening_first(opener: Open, meaning: Meaning) -> Meaning:
    """In "blue button" the value comes before the name of the module that it belongs to."""
    own = [mark for mark in meaning if isinstance(mark, Open) and mark.scope == opener.scope]
    kinds = Value | Name | Part | Times | Stage | Open
    first = next((at for at, mark in enumerate(meaning) if isinstance(mark, kinds)), len(meaning))
    # "The next one" is the module, and no part of it.
    is_spent = meaning[first : first + 1] == (Part(Axis.ANY, "next"),) and opener.copy == ""
    rest = (mark for mark in meaning[first + is_spent :] if mark not in own)
    return (*meaning[:first], own[0] if own else opener, *rest)


def _for_each_copy(language: Language, notes: Notes, meaning: Meaning) -> Iterator[Meaning]:
    """Where the first name in it fits several copies, each is a reading of its own."""
    at, mark = next(((at, m) for at, m in enumerate(meaning) if isinstance(m, Open)), (0, None))
    copies = sheets.copies_called(notes, language.modules[mark.scope], mark.copy) if mark else []
    if mark is None or len(copies) < 2:
        yield meaning
        return
    for sheet in copies[:MOST_SCOPES]:
        exact = replace(mark, copy=sheet.number if sheet else f"another {mark.copy}")
        yield (*meaning[:at], exact, *meaning[at + 1 :])


def _as_reply(offer: Offer, meaning: Meaning) -> Meaning | None:
    """A "yes" or "no" counts unless a correction follows, which says more than either."""
    marks = [mark for mark in meaning if mark not in (Op.BREAK, Op.AND, Op.SORRY, Op.HEDGE)]
    if not marks:
        return None
    first, rest = marks[0], tuple(mark for mark in marks if mark != marks[0])
    if first in (Op.NO, Op.NOT, Op.WRONG) and set(rest) <= {*RETRACTIONS, Op.NOT, Op.WRONG}:
        return (*offer.no, Command.YES)
    if first is Command.YES and not {Op.NO, Op.MISTAKE} & set(rest) and not (rest and offer.alone):
        labels = {mark.label for mark in rest if isinstance(mark, Item) and mark.slot == "ports"}
        if any(isinstance(mark, Item) and mark.label in labels for mark in offer.yes):
            # Or else that port would count twice.
            return (Command.YES, *rest)
        return (*offer.yes, Command.YES, *(() if _says_again(offer, rest) else rest))
    asked = next((mark for mark in offer.no if isinstance(mark, Item)), None)
    if first is Op.NO and asked and isinstance(rest[0], Item) and rest[0].label != asked.label:
        return (*offer.no, *rest)
    if first is Op.NO and isinstance(rest[0], Value):
        return (*offer.no, *rest) if offer.about else rest
    return None


def _says_again(offer: Offer, rest: Meaning) -> bool:
    """In "yes, three" the value is the one that was checked, and no reply to the next question."""
    said = tuple(mark.value for mark in rest if isinstance(mark, Value))
    checks = (mark[0] for mark in offer.yes if isinstance(mark, tuple))
    return any(said == filled(check.values) and check.slot.shape.size == 1 for check in checks)


def with_cost(reading: Reading, cost: float) -> Reading:
    return reading._replace(work=reading.work.weighed(cost))
