"""Sea Shells."""

from itertools import chain
from random import Random

from grammar.api import *
from solver.mods.sea_shells import BUTTONS, HALVES, STAGES, presses

# "Can, can" sounds like "cancan", so each label is said in a phrase of its own.
_CLUES = """tennis shoe, shih tzu dog, pronoun she, sit down, sushi roll, tin can, toucan bird,
    ballet tutu, digit two, cancan dance, wicked witch, light switch, plain itch, nervous twitch,
    cross stitch, burglar alarm, bulgaria, body armour, beef burger, furry llama"""
_CLEARLY = dict(zip(chain(*BUTTONS.values()), map(str.strip, _CLUES.split(",")), strict=True))
_HALF = rare(named({half: "seashells" * (half == "sea shells") for half in HALVES}), -2.5)
_SLURRED = means(Value("unclear"), "she shore|saw", "sea sore|sure")
_WAYS = {"sea shore": "seashore, shore", "seesaw": "sea|see saw", "she sore": "sore, sore s o r e"}
_END = choice(named(_WAYS), named(list(BUTTONS)), _SLURRED)
_LABEL = table({label.replace("2", "two"): Value(label) for label in _CLEARLY})
OPENING = Slot("phrase", _HALF, run(2, "part"), question="Phrase?", say=with_commas)
ENDING = Slot("ending", series(optional(rare("on the?", -1.0)), _END), question="On the what?")
BUTTON = Slot("button", _LABEL, question="What does one button say?", unprompted=False)


def play(bomb: Bomb) -> Steps:
    for _ in bomb.stages(STAGES):
        if bomb.entry(ENDING).values and not bomb.entry(OPENING).is_read:
            # Either part may be the one that is missing.
            yield Ask(OPENING, start=0, asking="The first four words?")
        first, second = yield from bomb.read(OPENING)
        if (ending := (yield from bomb.one(ENDING))) not in BUTTONS:
            label = yield from bomb.one(BUTTON)
            ending = next(each for each in BUTTONS if label in BUTTONS[each])
        labels = presses(first, second, ending)
        yield Tell(
            ", ".join(labels),
            tuple(_CLEARLY[label] for label in labels),
            f"{first.capitalize()}, {second}:",
            shown=labels,
            working=because("the first four words give the order, and the ending gives the labels"),
        )


def deal(random: Random, edgework: Edgework) -> Puzzle:
    endings = random.choices(list(BUTTONS), k=STAGES)
    return [{OPENING: random.choices(HALVES, k=2), ENDING: [ending]} for ending in endings]


MODULE = Module(
    **described(__file__),
    slots=(OPENING, ENDING, BUTTON),
    play=play,
    phrases=rare(series(_HALF, _HALF, ENDING.values), -10.0),
    stages=STAGES,
    on_strike=OnStrike.REDRAWS_STAGE,
    deal=deal,
)
