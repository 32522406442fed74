"""Why a line is read as it is, for whoever debugs that."""

from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.state import State
from grammar.dialogue.understand.choose import understand
from grammar.dialogue.understand.moves import Move
from grammar.events import Hearing
from grammar.syntax.prices import itemised
from grammar.words.weighing import passed_over


def reasons(language: Language, state: State, hearing: Hearing) -> list[str]:
    understood = understand(language, state, hearing)
    moves, best = understood.moves, understood.unheeded or understood.reading
    chances = sorted(((moves.chance(move), move) for move in Move), reverse=True) if moves else []
    tokens = language.tokens(best.words, best.scope.key)
    return [
        "move: " + (", ".join(f"{move} {chance:.0%}" for chance, move in chances[:3]) or "plain"),
        f"module: {best.scope.key or 'none'}",
        f"marks: {' '.join(map(str, best.meaning))}",
        *(
            [f"taken: {' '.join(map(str, understood.reading.meaning))}"]
            if understood.unheeded
            else []
        ),
        *itemised(best.work.paid + passed_over(tokens, best.parsed)),
    ]
