"""The board for viewers who want to solve the module themselves."""

from grammar.api.picture import Panel
from grammar.dialogue.reply.board import Board


def without_answer(board: Board) -> Board:
    """Made anew from the parts that are known to be safe, so that a new part starts out hidden."""
    return Board(
        listening=board.listening,
        edgework=board.edgework,
        module=board.module,
        panels=tuple(Panel(each.name, each.as_read) for each in board.panels if each.as_read),
        # What is asked after an answer follows from it, as the strip does from "hold".
        question=board.question if _only_asks(board.question) and not board.answer else "",
        facts=board.facts,
        stage=board.stage,
        strikes=board.strikes,
        done=_done_before(board),
        unfinished=board.unfinished,
    )


def _only_asks(question: str) -> bool:
    """A statement with it is the module's finding, such as the words that are left."""
    return question.endswith("?") and "." not in question


def _done_before(board: Board) -> tuple[str, ...]:
    """That an answer was the module's last can tell which it was, as with "tap"."""
    done = board.done
    if not board.answer or board.question or board.module not in done:
        return done
    at = max(at for at, title in enumerate(done) if title == board.module)
    return done[:at] + done[at + 1 :]
