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

_COUNT = choice(digits(range(LIGHTS + 1)), means(Value(0), "none"))
SCORE = Slot("score", _COUNT, run(2, "number"), question="Its two numbers?", unprompted=False)
_LABELLED = series(
    _COUNT, any_of("right|correct|exact|wrong|misplaced, in? right|wrong place|spot")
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
    phrases=idiom(_LABELLED),
    stages=MOST_QUERIES,
    deal=deal,
    picture=picture,
)
