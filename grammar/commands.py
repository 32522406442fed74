"""Commands that work in every state. Rarity makes the ones that destroy work hard to trigger."""

from grammar.meanings import Command, Group
from grammar.phrases import Phrase, Typed, choice, means, rare, series
from grammar.vocabulary import said

YES = means(Command.YES, "yes", rare("yeah|yep|correct", 1.0))
NO = means(Command.NO, "no", rare("nope|wrong", 1.0))
DONE = means(Command.DONE, "done", "that's all|it")
NEW_BOMB = rare(means(Command.NEW_BOMB, "new bomb"), 3.0)
START = means(Command.START, "start listening")
RETRACTION = choice(rare("no", 3.0), rare("sorry|actually|oops", 4.0), rare("wait", 5.0))
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def ordinal(number: int) -> Phrase:
    """The number in `row two` or `group 3`."""
    return choice(said(number), Typed(str(number), lambda _: ()))


def numbered(noun: str, number: int) -> Phrase:
    """`row two` or `second row`."""
    return choice(series(noun, ordinal(number)), rare(series(_PLACES[number - 1], noun), 1.0))


COMMANDS = (
    means(Command.REPEAT, "repeat that?", "say that? again"),
    rare(means(Command.UNDO, "undo that?"), 3.0),
    means(Command.READ_BACK, "read it? back"),
    means(Command.STATUS, "status"),
    rare(means(Command.CANCEL, "cancel"), 3.0),
    means(Command.STOP, "stop listening"),
    START,
    rare(means(Command.STRIKE, "strike")),
    means(Command.EXPLAIN, "explain"),
    rare(means(Command.HELP, "help")),
    means(Command.SLOWER, "slower"),
    means(Command.FASTER, "faster"),
    means(Command.SPELL, "spell it|that"),
    means(Command.STEP, "step by step"),
    means(Command.ALL_AT_ONCE, "all at once"),
    rare(means(Command.NEXT, "next")),
    rare(means(Command.BACK, "back")),
    series("repeat? group", choice(*(means(Group(n), ordinal(n + 1)) for n in range(4)))),
)
