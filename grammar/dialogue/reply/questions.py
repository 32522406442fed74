"""Replies to questions in the player's own words, from what we hold."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.api.casing import (
    BATTERIES,
    EDGEWORK,
    HOLDERS,
    INDICATORS,
    MINUTES,
    MODULES,
    PLATES,
    PORTS,
    SERIAL,
    SOLVED,
    TWO_FACTOR,
)
from grammar.api.slots import Slot
from grammar.api.steps import YesOrNo
from grammar.dialogue.language.language import Language
from grammar.dialogue.language.strangers import listed_mods
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, State, is_edgework
from grammar.dialogue.reply.held import about_edgework, briefly_read_back, edgework_held, read_back
from grammar.dialogue.reply.outcomes import OUR_MANUAL
from grammar.dialogue.reply.places import from_the_place, in_sight
from grammar.dialogue.reply.prompts import called, prompt, sentence, strike_count
from grammar.dialogue.reply.report import Reply, Words, say
from grammar.dialogue.reply.requests import fulfil, then_the_question, with_answer
from grammar.events import Line
from grammar.words.edgework import SUBJECTS
from grammar.words.marks import Group, Item, Query, Request, Topic
from grammar.words.roles import CARRIERS
from grammar.words.values import ORDINALS, UP_TO_TWENTY, in_full, spoken

_REQUESTS: dict[Topic, Request | Group] = {
    Topic.WHY: Request.EXPLAIN,
    Topic.STATUS: Request.STATUS,
    Topic.SLOWER: Request.SLOWER,
    Topic.FASTER: Request.FASTER,
    Topic.SPELL: Request.SPELL,
    Topic.STEP: Group(0),
}
_WHERE = {
    SERIAL: "The serial is six letters and digits, on a white and red label on a side of the bomb.",
    BATTERIES: "Batteries sit in holders on the sides of the bomb. Count each one, large or small.",
    INDICATORS: "An indicator is three letters beside a small light, on a side of the bomb.",
    PORTS: "Ports are sockets on the sides of the bomb. The parallel one is long and pink.",
    HOLDERS: "A holder is one casing, with two small batteries in it or one large one.",
    PLATES: "A port plate is one panel on a side of the bomb, with sockets or with none.",
    MODULES: "Count the modules on both faces, solved or not.",
    SOLVED: "A solved module has a green light in its corner.",
    MINUTES: "I need the time that the bomb began with, and not what is left.",
    TWO_FACTOR: "It is a display of six digits, on a side of the bomb. Most bombs have none.",
}
_PORTS = {
    "parallel": "A parallel port is a long, pink socket on a side of the bomb.",
    "serial": "A serial port is a short, teal socket with nine pins.",
    "dvi": "A D V I port is a wide, white socket with a grid of holes.",
    "ps": "A P S two port is round and green.",
    "rj": "An R J port is the square socket for a network cable.",
    "rca": "An R C A port is a pair of round sockets, red and white.",
}
_PIECES = {
    **SUBJECTS,
    **dict.fromkeys(("serial", "vowel", "vowels", "odd"), SERIAL.name),
    **dict.fromkeys(("lit", "freak", "frk", "frq", "clr", "nsa"), INDICATORS.name),
    **dict.fromkeys(("parallel", "dvi"), PORTS.name),
}
_HOW_TO_BEGIN = "Pick a module, and tell me its name or what it looks like."


def answer(language: Language, state: State, asked: Request | Group | Query) -> Reply:
    if not isinstance(asked, Query):
        return fulfil(language, state, asked)
    if state.group is not None and asked.topic in (Topic.PLACE, Topic.NEED):
        return fulfil(language, state, Request.NEXT)
    there = _about(language, with_answer(state), asked.words)
    if asked.topic in _REQUESTS:
        after, events = fulfil(language, there, _REQUESTS[asked.topic])
        return replace(after, notes=state.notes), events
    lines = list(_lines(language, there, asked))
    if lines and there.notes.sheet and there.notes.stack != with_answer(state).notes.stack:
        lines.insert(0, sentence(called(there.notes, there.notes.sheet), ":"))
    is_whole = any(isinstance(line, Line) and line.group is not None for line in lines)
    if is_whole and not state.offer:
        return say(state, lines)
    if lines or state.offer or prompt(state.notes):
        return then_the_question(state, lines)
    # What we said last may be an answer that a correction has since undone.
    is_pending = progress(state.notes).due is not None
    return say(state, (read_back(state.notes) if is_pending else state.last) or [_HOW_TO_BEGIN])


def _about(language: Language, state: State, words: tuple[str, ...]) -> State:
    """With the module open that the question names, if we have met it."""
    notes, named = state.notes, _others_named(language, state.notes, words)
    if notes.module and notes.module.key in language.named(words):
        return state
    found = (
        s
        for s in reversed(notes.sheets)
        if s.module.key in named and s.module.key not in state.withheld
    )
    return replace(state, notes=sheets.at(notes, sheet)) if (sheet := next(found, None)) else state


def _others_named(language: Language, notes: Notes, words: tuple[str, ...]) -> list[str]:
    """With a module open, a word such as "button" is more likely a part of it."""
    scope = notes.module.key if notes.module else ""
    return [
        key
        for key, at in language.names_in(words)
        if not (scope and (language.is_own_word(scope, key) or _is_a_thing(words, at)))
    ]


def _is_a_thing(words: Sequence[str], name: range) -> bool:
    return words[name.start] in CARRIERS and words[name.start - 1] not in ("the", "that")


def _lines(language: Language, state: State, query: Query) -> Iterator[Words]:
    notes, words = state.notes, query.words
    pieces = [EDGEWORK[name] for name in dict.fromkeys(map(_PIECES.get, words)) if name]
    stands = in_sight(notes) if _answer_stands(state) else []
    match query.topic:
        case Topic.EDGEWORK | Topic.HELD | Topic.SURE | Topic.REPEAT if pieces:
            yield from (line for slot in pieces for line in about_edgework(notes.casing, slot))
        case Topic.REPEAT | Topic.PLACE if stands:
            yield from from_the_place(state, stands, words if query.topic is Topic.PLACE else ())
        case Topic.SURE if stands:
            yield from briefly_read_back(notes)
            yield from from_the_place(state, stands, ())
        case Topic.EDGEWORK:
            yield from edgework_held(notes) or [Line("No edgework yet.")]
        case Topic.HELD | Topic.SURE:
            held = read_back(notes, _stage_in(words)) or edgework_held(notes)
            yield from held or [Line("Nothing yet.")]
        case Topic.EARLIER:
            yield from _earlier(state, _stage_in(words))
        case Topic.NEED if stands and not prompt(notes):
            yield from from_the_place(state, stands, ())
            yield "Then the next module."
        case _:
            yield from _from_the_manual(language, notes, query, pieces)


def _from_the_manual(
    language: Language, notes: Notes, query: Query, pieces: Sequence[Slot]
) -> Iterator[str]:
    due = progress(notes).due
    named = _others_named(language, notes, query.words)
    module = language.modules[named[0]] if named else notes.module
    if due and is_edgework(due.slot) and not pieces:
        pieces = [due.slot]
    elif not pieces:
        asked = (word for line in prompt(notes) for word in language.words_in(line))
        pieces = [EDGEWORK[name] for name in map(_PIECES.get, asked) if name and not due]
    match query.topic:
        case Topic.WHERE | Topic.HOW if ports := _ports_in(notes, query.words):
            yield from ports
        case Topic.WHERE | Topic.HOW if pieces:
            yield _WHERE.get(pieces[0], _WHERE[SERIAL])
        case Topic.WHERE | Topic.HOW:
            yield module.reading if module else _HOW_TO_BEGIN
        case Topic.ACT:
            yield module.acting if module else _HOW_TO_BEGIN
        case Topic.NEED if module and module.stages > 1:
            yield f"Stage {spoken(progress(notes).stages_done + 1)}."
        case Topic.STRIKES:
            yield strike_count(notes.casing.strikes)
        case Topic.HEAR:
            yield "I hear you."
        case Topic.BLIND:
            yield "I know only the manual, and what you tell me."
        case Topic.MODULES:
            yield _known(language, query.words)


def _ports_in(notes: Notes, words: Sequence[str]) -> list[str]:
    """How they look: those that the question names, or else the one that we asked about."""
    named = [name for name in _PORTS if name in words and (name != "serial" or "port" in words)]
    question = progress(notes).question
    marks = question.yes if isinstance(question, YesOrNo) else ()
    asked = [mark.label for mark in marks if isinstance(mark, Item) and mark.label in _PORTS]
    return [_PORTS[name] for name in named or asked]


def _known(language: Language, words: tuple[str, ...]) -> str:
    named = language.named(words)
    if language.stranger_in(words, "") or (not named and any(listed_mods(words))):
        return "I do not know that module."
    if named:
        return f"I know {language.modules[named[0]].title}."
    mods = in_full(sum(module.is_mod for module in language.modules.values()))
    return f"I know {mods} mods, and the base game by {OUR_MANUAL}."


def _answer_stands(state: State) -> bool:
    """Whether the latest answer is still what the player is to do."""
    so_far, sheet = progress(state.notes), state.notes.sheet
    is_begun = (
        sheet and so_far.tells and any(p.entries for p in sheet.pages[so_far.tells[-1][0] + 1 :])
    )
    return bool(so_far.tells) and not is_begun


def _stage_in(words: Sequence[str]) -> int | None:
    after = (n for noun, n in itertools.pairwise(words) if noun in ("stage", "round"))
    numbers = (
        int(n) if n.isdecimal() else UP_TO_TWENTY.index(n)
        for n in after
        if n in UP_TO_TWENTY or (n.isdecimal() and len(n) < 3)
    )
    ordinals = (ORDINALS.index(word) + 1 for word in words if word in ORDINALS)
    return next((number - 1 for number in (*numbers, *ordinals)), None)


def _earlier(state: State, stage: int | None) -> Iterator[str]:
    """As plain sentences, so that none is taken for a new answer."""
    notes = state.notes
    before = [
        s for s in notes.sheets if s is not notes.sheet and s.module.key not in state.withheld
    ]
    if (
        len(progress(notes).tells) < 2
        and before
        and stage is None
        and notes.stack == state.notes.stack
    ):
        notes = sheets.at(notes, before[-1])
        yield sentence(called(notes, before[-1]), ":")
    tells = progress(notes).tells
    has_stages = notes.module is not None and notes.module.stages > 1
    chosen = [(at, tell) for at, tell in tells if at == stage and has_stages] or tells
    for at, tell in chosen:
        yield sentence(f"stage {spoken(at + 1)}: " * has_stages + ", ".join(tell.groups))
    yield from ["No answer yet."] * (not chosen)
