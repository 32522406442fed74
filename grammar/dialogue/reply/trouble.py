"""What is said when a line that was meant for us cannot be taken as it is."""

from dataclasses import replace

from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.outcomes import Obstacle
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Offer, State
from grammar.dialogue.notes.work import Work
from grammar.dialogue.reply.outcomes import reason_for
from grammar.dialogue.reply.prompts import describe, prompt, sentence
from grammar.dialogue.reply.report import Reply, ask, offering, say
from grammar.events import Tone
from grammar.syntax.phrases import Meaning
from grammar.words.marks import Command, Op, Open, OtherRules, Strike

_DESTRUCTIVE: dict[object, str] = {
    Command.UNDO: "Undo?",
    Command.CANCEL: "Cancel this module?",
    Command.START_OVER: "Start over?",
    Command.NEW_BOMB: "New bomb?",
    Command.BOMB_OVER: "New bomb?",
}


def not_understood(state: State) -> Reply:
    if state.offer:
        state, events = yes_or_no(state, state.offer)
    elif prompt(state.notes):
        state, events = ask(state, ["Sorry?"])
    else:
        state, events = say(state, ["Which module is that?"])
    return state, [Tone("puzzled"), *events]


def yes_or_no(state: State, offer: Offer) -> Reply:
    return say(state, ["Yes or no?", offer.question])


def whether_for_us(state: State, work: Work, meaning: Meaning) -> Reply:
    """By the values, so that the player can tell whether we have them right."""
    entry = work.notes.entry(work.written[-1])
    start, stop = entry.slot.shape.row_at(max(entry.draft.recent, default=0))
    words = (
        describe(entry.slot, start, entry.cells[start:stop]) if entry.values else "was that for me"
    )
    return offering(state, Offer(meaning, (), sentence(words, "?"), alone=True))


def refused(state: State, obstacle: Obstacle) -> Reply:
    reason = reason_for(obstacle)
    return ask(state, [reason]) if prompt(state.notes) else say(state, [reason, "Say it again?"])


def double_checked(language: Language, state: State, meaning: Meaning) -> Reply | None:
    """For a line that was heard with doubt, if it would destroy work or change the rules."""
    for mark in meaning:
        question = _DESTRUCTIVE.get(mark) if isinstance(mark, Command) else None
        if (
            isinstance(mark, Strike)
            and mark.total is not None
            and mark.total < state.notes.casing.strikes
        ):
            question = "Take a strike back?"
        if isinstance(mark, OtherRules) and (rules := language.modules[mark.module].rules):
            question = f"Other {rules.noun}?"
        if meaning == (mark,) and isinstance(mark, Open) and progress(state.notes).is_finished:
            question = f"{language.modules[mark.scope].title}?"
        if question:
            return offering(
                replace(state, expecting=None),
                Offer(tuple(m for m in meaning if m is not Op.DOUBT), (), question),
            )
    return None
