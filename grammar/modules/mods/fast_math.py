"""Fast Math."""

from random import Random

from grammar.api import *
from solver.mods.fast_math import FEWEST_STAGES, LETTERS, MOST_STAGES, answer, offset

PAIR = word_slot("letters", run(2, "letter"), alphabet=LETTERS)
_GO = "press|pressing|pressed|hit|hitting go"
_LETTER = letters(LETTERS)
_TURN = "first|second|third|fourth|fifth|next|last|final one|pair|set|round? is|was|says?"
_TWINS = (
    series("two|both", f"{spoken(each)}|{spoken(each)}s", *[Mark(Value(each))] * 2)
    for each in LETTERS
)
_PHRASES = choice(
    idiom(_GO, "ran out of time", "timed out", *_TWINS),
    # Before two letters, "the last one" is a stage and no letter.
    rare(series(_TURN, _LETTER, "and?", _LETTER), -4.0),
)


def play(bomb: Bomb) -> Steps:
    # Once GO is pressed, there is no time to look at the casing.
    added = yield from bomb.decide(offset)
    for stage in bomb.stages(MOST_STAGES):
        if not bomb.entry(PAIR).values:
            asking = "Letters?" if stage else "Letters, before you press go?"
            yield Ask(PAIR, optional=stage >= FEWEST_STAGES, asking=asking)
        left, right = yield from bomb.read(PAIR)
        ruling = answer(left, right, added)
        lead = f"{spoken_run((left, right)).capitalize()}:"
        yield Tell(ruling.result, spoken_run(ruling.result), lead, working=because(ruling.reason))


def deal(random: Random, edgework: Edgework) -> Puzzle:
    stages = random.randint(FEWEST_STAGES, MOST_STAGES)
    return [{PAIR: random.choices(LETTERS, k=2)} for _ in range(stages)]


MODULE = Module(
    **described(__file__),
    slots=(PAIR,),
    play=play,
    phrases=_PHRASES,
    stages=MOST_STAGES,
    on_strike=OnStrike.STARTS_OVER,
    deal=deal,
)
