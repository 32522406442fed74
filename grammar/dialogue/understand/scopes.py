"""The modules that a line may be about: the open one, an unfinished one, or one that it opens."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import log, sqrt
from typing import NamedTuple

from grammar.api.casing import SERIAL
from grammar.dialogue.language.language import NO_MODULE, Language
from grammar.dialogue.language.looks import chances
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Sheet, State
from grammar.dialogue.understand.shorthand import signs_of_mods
from grammar.syntax.parser import Parse
from grammar.syntax.prices import price
from grammar.words.marks import RETRACTIONS, Item, Listing, Name, Open, Part, Value

MOST_SCOPES = 3
"""Of those that are only guessed at, and of those that were left."""
_LEAST_CHANCE = 0.12
FAIR_GUESS = 0.45
"""The chance from which a guess opens a module unasked."""
SURE_GUESS = 0.9
"""That from which it may also cut another module off."""
_KIN = 0.7
_FADING = 0.6
"""Of a hint, with each line that follows it."""
_A_NAME = 10
_UNEXPECTED = {False: 5, True: 1}
"""In nats against the looks of a mod, by whether the bomb is known to have any."""


class Scope(NamedTuple):
    key: str
    cost: float = 0.0
    opener: Open | None = None
    """None for the open module."""
    is_guess: bool = False
    chance: float = 1
    """That its looks are that module's."""


def hinted(
    language: Language, state: State, words: tuple[str, ...], parsed: Parse
) -> Mapping[str, float]:
    """What a line that opened nothing says for the next one's module, in nats."""
    evidence = _described(language, state, _unexplained(state, words, parsed))
    named = language.named(words)
    faded = {key: _FADING * (nats + _A_NAME * (key in named)) for key, nats in evidence.items()}
    return {key: nats for key, nats in faded.items() if nats > 1}


def _described(language: Language, state: State, words: Sequence[str]) -> dict[str, float]:
    evidence = language.looks.evidence(words)
    doubt = _UNEXPECTED[state.notes.is_modded]
    for key in signs_of_mods(language, words) if state.notes.is_modded else ():
        evidence[key] += _A_NAME / 2
    return {
        key: nats + state.hints.get(key, 0) - doubt * language.modules[key].is_rare
        for key, nats in evidence.items()
    }


def _unexplained(state: State, words: Sequence[str], parsed: Parse) -> list[str]:
    """With blanks for what is edgework, or is the open module's own."""
    module, is_over = state.notes.module, progress(state.notes).is_finished
    mends = state.correction or any(mark in RETRACTIONS for mark in parsed.meaning)
    slots = module.slots if module and (mends or module.is_a_log or not is_over) else ()
    if (due := progress(state.notes).due) and due.slot is SERIAL:
        slots += (SERIAL,)

    def is_explained(mark: object) -> bool:
        if isinstance(mark, Value):
            return any(slot.takes(mark) for slot in slots)
        return isinstance(mark, Name | Item | Listing) or (isinstance(mark, Part) and bool(slots))

    taken = {at for p in parsed.phrases if any(map(is_explained, p.marks)) for at in p.tokens}
    return ["" if at in taken else word for at, word in enumerate(words)]


def scopes(
    language: Language, state: State, words: tuple[str, ...], parsed: Parse
) -> Iterator[Scope]:
    """`parsed` is the line's best parse in the open module."""
    notes, named = state.notes, language.named(words)
    likely = chances(_described(language, state, words))
    current = notes.module.key if notes.module else NO_MODULE
    # What follows a name is about that module.
    names = (at for key, at in language.names_in(words) if not language.is_own_word(current, key))
    state = replace(state, notes=sheets.in_hand(notes))
    rest = _unexplained(state, words, parsed)[: next((at.start for at in names), None)]
    listening = [sheet for sheet in sheets.unfinished(notes) if sheet.module.key not in named]
    yield from _at_hand(notes, likely, listening, named)
    for key in sorted(named):
        cost = price("opening a module by its name")
        yield Scope(key, cost + price("its looks beside its name", likely[key]), Open(key))
    takers = (
        sheet
        for sheet in listening
        if sheet.number not in notes.stack[-2:] * progress(notes).is_finished
        if not sheet.module.is_a_log or "stage" in rest or likely[sheet.module.key] > _KIN
        if language.may_take(sheet.module.key, rest)
        or (likely[sheet.module.key] > _KIN and not named)
    )
    for sheet in islice(takers, MOST_SCOPES):
        key, cost = sheet.module.key, price("going back to a module unnamed")
        cost += price("leaving a module half read", progress(notes).is_busy)
        cost += price("a description of the module at hand", likely[key])
        yield Scope(key, cost, Open(key, sheet.number), is_guess=True)
    known = {*named, *(sheet.module.key for sheet in listening)}
    notes = state.notes
    known |= {notes.module.key} if notes.module and not progress(notes).is_finished else set()
    for key, chance in _guesses(language, state, rest, likely, named):
        if key not in known:
            cost = _cost_of_a_guess(language, notes, key, chance)
            taken = 0 if language.modules[key].needy else _values_due(notes, parsed)
            cost += price("each value that the mod at hand awaits", min(taken, 2))
            yield Scope(key, cost, Open(key), True, chance)


def _values_due(notes: Notes, parsed: Parse) -> int:
    """A mod's values may well look like another module, whose looks are far better known."""
    so_far, values = progress(notes), [mark for mark in parsed.meaning if isinstance(mark, Value)]
    if not (notes.module and notes.module.is_rare and so_far.is_busy and so_far.due):
        return 0
    return sum(map(so_far.due.slot.takes, values))


def _at_hand(
    notes: Notes, likely: Mapping[str, float], listening: list[Sheet], named: list[str]
) -> Iterator[Scope]:
    """The open module, and the one that it cut in on, if it is a needy one that was answered."""
    so_far, current = progress(notes), notes.module.key if notes.module else NO_MODULE
    # A module that is under way explains its own description.
    fit = 0 if so_far.is_finished else likely.get(current, 0)
    cost = price("a description of the module at hand", fit)
    cost += price("staying with a module that may be over", so_far.may_be_over)
    beneath = notes.find(notes.stack[-2]) if so_far.is_finished and len(notes.stack) > 1 else None
    if beneath and beneath.module.key not in named:
        key = beneath.module.key
        fit = 0 if progress(notes, beneath).is_finished else likely[key]
        yield Scope(
            key, price("a description of the module at hand", fit), Open(key, beneath.number)
        )
        is_due = beneath in listening and likely[current] < _LEAST_CHANCE
        cost += price("staying with a needy module that was answered", is_due)
    yield Scope(current, cost)


def _guesses(
    language: Language,
    state: State,
    rest: Sequence[str],
    likely: Mapping[str, float],
    named: list[str],
) -> list[tuple[str, float]]:
    """A name such as "wires" is also a word for the rest of its family."""
    kin = [
        (key, chance)
        for key, chance in likely.items()
        if chance > _KIN and named and set(named) <= set(language.usual)
        if all(language.is_own_word(key, each) for each in named)
    ]
    # The words that the open module explains count half.
    unexplained = chances(_described(language, state, rest))
    guesses = ((key, sqrt(chance * likely[key])) for key, chance in unexplained.items())
    least = SURE_GUESS if named else _LEAST_CHANCE
    return kin or [guess for guess in guesses if guess[1] >= least][:MOST_SCOPES]


def _cost_of_a_guess(language: Language, notes: Notes, key: str, chance: float) -> float:
    cost = price("opening a module by its looks") + price("doubt of those looks", -log(chance))
    if notes.sheet and notes.sheet.module.key == key:
        loops_on = notes.focus and notes.focus.slot.pause is not None and not notes.sheet.closed
        cost += price("a guess at a signal that loops on", bool(loops_on))
        cost += price("a guess at the module just struck", notes.sheet.struck)
        return cost + price("a guess at the module just finished", not notes.sheet.struck)
    is_cut_off = progress(notes).is_busy and not language.modules[key].needy
    may_go_on = (
        progress(notes).due and not progress(notes).is_busy and not language.modules[key].needy
    )
    cost += price("leaving a module that may go on", bool(may_go_on))
    return (
        cost
        + price("leaving a module half read", is_cut_off)
        + price("a weak guess", chance < FAIR_GUESS)
    )
