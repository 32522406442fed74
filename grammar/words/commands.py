"""What can be said in every state."""

from grammar.syntax.phrases import (
    Phrase,
    Typed,
    any_of,
    choice,
    idiom,
    means,
    muted,
    optional,
    rare,
    repeat,
    series,
)
from grammar.words.marks import ONE_FEWER, Command, Group, Manual, Request, Stage, Strike
from grammar.words.values import NUMBER, ORDINALS, TENS, number_said, said


def _ways(meaning: object, ways: str, cost: float = -0.5) -> Phrase:
    return rare(means(meaning, any_of(ways)), cost)


START = _ways(Request.START, "start listening")
_REQUESTS = choice(
    _ways(
        Request.REPEAT,
        """repeat, say again, come again, once more, what was that|it,
        which was it, which one was it, what did you say, what was answer|word|frequency|order,
        what came|comes after|next|before, i lost my? place|track, not catch|hear that|you,
        go over that|it again, tell me again, what do i do|press|cut, where was|were i|we,
        start over from first|top|beginning press|move""",
    ),
    _ways(Request.REPEAT, "one more time", -4.0),
    _ways(Request.REPEAT, "again, what, huh, pardon", 0.1),
    _ways(
        Request.READ_BACK,
        """read back, read it|them|me back, did you get|catch that|it|those, you got that|it,
        what do you have, what have you got, what did i say|give""",
    ),
    _ways(
        Request.STATUS,
        """status, what's left|missing|remaining, what is left, what do you need,
        how many strikes do? i|we? have?""",
    ),
    _ways(Request.STOP, "stop listening"),
    START,
    _ways(Request.EXPLAIN, "explain"),
    _ways(Request.EXPLAIN, "why", 0.1),
    _ways(Request.HELP, "help, what can|do|should i say"),
    _ways(Request.MORE_HELP, "more help"),
    _ways(Request.SLOWER, "slower, slow down, too fast, more slowly"),
    _ways(Request.FASTER, "faster, speed up, too slow"),
    _ways(Request.SPELL, "spell, spelling, how is|do it|you|that spelled|spelt"),
    idiom(means(Request.STEP, "step by step")),
    idiom(means(Request.ALL_AT_ONCE, "all at once", "tell|give me the rest")),
    _ways(Request.NEXT, "next, go on, what's next, then what, next group", 0.0),
    _ways(Request.BACK, "back, go back", 0.1),
    idiom(*(means(Group(n), series("repeat? group", said(n + 1))) for n in range(9))),
)
_COUNTED_STRIKES = (
    means(
        Strike(n),
        series(said(n), "strike|strikes|mistake|mistakes|errors"),
        *[series(said(n), "red x's|xs|x|crosses|cross|exes")] * bool(n),
        f"messed|screwed up {('never', 'once', 'twice')[n]}",
        series("strike|strikes number|count?", said(n)),
        f"{ORDINALS[n - 1]} strike" if n else "no|not strikes|strike",
    )
    for n in range(3)
)
STRIKES = choice(
    idiom(*_COUNTED_STRIKES),
    _ways(Strike(ONE_FEWER), "that|it? not really? a strike earlier?", -4.0),
    _ways(Strike(), "strike that was|is", -4.0),
    _ways(Strike(), "strike, another strike, one more strike, struck, striked"),
)
_ANY_NUMBER = repeat(
    choice(muted(NUMBER), "|".join(TENS.values()), "hundred|thousand", Typed(r"\d+", lambda _: ()))
)
_SEED = "rule|rules seed|seeds|seeded"
_CODE = "verification|manual code|number"
_OUR_CODE = choice("two four|forty one", "two hundred and? forty one", Typed("241", lambda _: ()))
_MANUALS = choice(
    idiom(
        means(
            Manual(is_ours=False),
            series(_SEED, optional("number?", _ANY_NUMBER)),
            series(_CODE, _ANY_NUMBER),
            series("manual version|revision", _ANY_NUMBER),
        )
    ),
    rare(
        means(
            Manual(is_ours=True),
            series(_SEED, choice(said(1), "off")),
            series("no|not|without", _SEED),
            series(_CODE, _OUR_CODE),
            series("manual version", said(1)),
        ),
        -4.0,
    ),
)
COMMANDS = choice(
    _REQUESTS,
    _MANUALS,
    STRIKES,
    _ways(Command.YES, "yes, yeah, yep, yup, correct, affirmative, that's right, it is", 0.0),
    idiom(
        means(
            Command.YES,
            series(
                "yes|yeah|yep",
                any_of(
                    """like|as i told|said you?, there is|are one?, there's one, i do,
                    i have|see one|it"""
                ),
            ),
        )
    ),
    _ways(Command.END, "that's all|it|everything, that is all|it, no more, nothing else|more"),
    _ways(Command.DONE, "done, finished, that worked, it worked"),
    _ways(Command.SOLVED, "solved, disarmed, defused, cleared, complete, completed"),
    idiom(means(Command.SOLVED, "it|light|module went|turned|is green", "it's green now")),
    idiom(means(Command.SOLVED, "it|it's|that|that's|light|module gone green")),
    _ways(Command.UNDO, "undo"),
    _ways(Command.CANCEL, "cancel, never mind cancel"),
    _ways(Command.START_OVER, "start|starting over|again, restart, reset, from scratch"),
    idiom(
        means(Command.NEW_BOMB, "new|next|another|fresh|second|different bomb", "bomb number two")
    ),
    idiom(
        means(
            Command.BOMB_OVER,
            any_of("""we|i|it|bomb blew up, we|it|bomb exploded, we died, we're dead,
            bomb defused|disarmed|solved|done, defused the bomb"""),
        )
    ),
)


def stages(count: int) -> Phrase:
    nouns = "stage|round|step|level"
    named = (
        *(means(Stage(n), series(nouns, "number?", number_said(n + 1))) for n in range(count)),
        *(means(Stage(n), f"{word} {nouns}") for n, word in enumerate(ORDINALS[:count])),
    )
    following = means(Stage(None), series(f"next|new|last|final {nouns}", optional("now")))
    return rare(choice(*named, following), -1.0)
