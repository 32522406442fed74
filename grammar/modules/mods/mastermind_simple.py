"""Mastermind Simple."""

from random import Random

from grammar.api import *
from solver.mods.mastermind_simple import (
    COLOURS,
    LIGHTS,
    MOST_QUERIES,
    Score,
    fitting,
    guess_after,
    score,
)

_COUNT = choice(digits(range(LIGHTS + 1)), means(Value(0), "none|nothing"))
SCORE = Slot("score", _COUNT, run(2, "number"), question="Its two numbers?", unprompted=False)
_GOOD, _PLACE = "right|correct", "place|places|spot|spots|position|positions"
_THEY = optional(any_of("of them, colour|colours|lights|pegs"))
_EXACT = any_of(f"""{_GOOD}|exact|perfect|black, exactly|fully|completely {_GOOD}, in place,
    in? {_GOOD} {_PLACE}, {_GOOD} colour|colours? and? in? {_GOOD} {_PLACE}, correctly placed""")
_MISPLACED = any_of(f"""wrong|misplaced|close|partial|white, out of place, in? wrong {_PLACE},
    {_GOOD} colour|colours, {_GOOD} colour|colours? but? in? wrong {_PLACE}, wrongly placed""")
_SCREEN = "number|screen|display|side|one"


def _labelled(at: int, label: Phrase, side: str) -> Phrase:
    """A count that says which of the two it is, since they may come in either order."""
    after = choice(series(_THEY, label), f"on the? {side} {_SCREEN}?")
    before = any_of(f"{side} {_SCREEN}? is|says|shows, {side} {_SCREEN}")
    ways = series(_COUNT, after), series(before, _COUNT), rare(series(label, "is?", _COUNT), 1.5)
    return rare(series(Mark(Part(Axis.CELL, at)), choice(*ways)), -5.0)


def _sides(at: int) -> Phrase:
    """Beside "left", "right" is a side and no verdict."""
    one, other = (means(Part(Axis.CELL, n), "and?") for n in (at, 1 - at))
    words = ("left", "right")
    before = series(one, words[at], _COUNT, other, words[1 - at], _COUNT)
    return choice(before, series(one, _COUNT, words[at], other, _COUNT, words[1 - at]))


_LABELLED = choice(
    _labelled(0, _EXACT, "left"),
    _labelled(1, _MISPLACED, "right"),
    rare(choice(_sides(0), _sides(1)), -12.0),
    idiom(series(means(Value(LIGHTS), f"all five {_GOOD}?"), Mark(Value(0)))),
)


def _tell(scores: tuple[Score, ...]) -> Tell:
    left, code = len(fitting(scores)), guess_after(scores)
    verb = "submit" if left == 1 else "query"
    return Tell(
        " ".join((verb, *code)),
        f"{verb} {', '.join(code)}",
        f"{spoken_run(scores[-1]).capitalize()}:" if scores else "",
        working=because(
            "no other code fits the replies" if left == 1 else "several codes still fit"
        ),
        supersedes=True,
    )


def play(bomb: Bomb) -> Steps:
    scores: tuple[Score, ...] = ()
    yield _tell(scores)
    for _ in bomb.stages(MOST_QUERIES):
        scores += ((yield from bomb.read(SCORE)),)
        if not fitting(scores):
            yield Ask(SCORE, "No code fits. Check the lights, or say start over.", start=0)
        yield _tell(scores)
        if len(fitting(scores)) == 1:
            return


def picture(scene: Scene) -> list[Panel]:
    code = "".join(scene.answers[-1:]).split()[1:]
    lights = (Tile(colour, form="lamp", colours=(colour,)) for colour in code)
    return [Panel.of("set", lights), *scene.panels(SCORE)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    secret, scores = tuple(random.choices(COLOURS, k=LIGHTS)), list[Score]()
    while len(fitting(tuple(scores))) > 1:
        scores.append(score(guess_after(tuple(scores)), secret))
    return [{SCORE: each} for each in scores]


MODULE = Module(
    **described(__file__),
    slots=(SCORE,),
    play=play,
    phrases=_LABELLED,
    stages=MOST_QUERIES,
    deal=deal,
    picture=picture,
)
