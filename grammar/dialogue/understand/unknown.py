"""Whether a line turns to a module that we do not know."""

from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.moves import (
    ACTING,
    CONCEIVABLE,
    LIKELY,
    PROBABLE,
    Move,
    Moves,
    longer_name_in,
)
from grammar.dialogue.understand.scopes import SURE_GUESS
from grammar.syntax.phrases import Meaning
from grammar.words.marks import (
    Manual,
    Settled,
    Stranger,
    Topic,
)

_HARDLY = CONCEIVABLE / 100


def minding_strangers(
    language: Language, state: State, reading: Reading, meaning: Meaning, moves: Moves | None
) -> Meaning:
    if any(isinstance(mark, Manual | Settled) for mark in meaning) or _only_asks(meaning):
        return meaning
    if moves and moves.chance(*ACTING, Move.STRANGER) < CONCEIVABLE:
        return meaning
    if relative := stranger_in(language, state, reading, moves):
        return (Stranger(relative, reading.meaning),)
    scope, names = reading.scope, language.names_in(reading.words)
    is_seen = scope.is_guess and scope.chance >= SURE_GUESS and reading.work.written
    is_known = is_seen or any(len(at) > 1 for _, at in names)
    least = PROBABLE if progress(state.notes).is_busy else LIKELY
    is_strange = moves and moves.chance(Move.STRANGER) >= least and not is_known
    return (Stranger(),) if is_strange else meaning


def _only_asks(meaning: Meaning) -> bool:
    return [getattr(mark, "topic", None) for mark in meaning] == [Topic.MODULES]


def stranger_in(language: Language, state: State, reading: Reading, moves: Moves | None) -> str:
    """The module that it is named after. A wrong answer costs far more than a question."""
    longer = longer_name_in(language, state, reading)
    if longer is None:
        return ""
    is_talk = moves and moves.chance(Move.STRANGER, Move.ASIDE) < _HARDLY
    return "" if is_talk and longer.qualifier is not None else longer.key
