"""One bomb, from its first word to its last."""

from random import Random
from typing import Literal, NamedTuple

from benchmarks.bombs.factory import NEEDY, SOLVABLE, random_casing
from benchmarks.bombs.manual import Facts, judges
from benchmarks.bombs.player import PLAYS
from benchmarks.bombs.talk import StuckError, Talk
from grammar.dialogue.notes.state import Manner, State
from grammar.dialogue.turns import Dialogue
from voice.game.session import Session

MODULES_A_BOMB = 11
_MOST_NEEDY = 2
_CHANCE_OF_AN_ALARM = 0.04
"""For each needy module, before each line that the player reads out."""

Outcome = Literal["solved", "strike", "stuck"]


class Attempt(NamedTuple):
    module: str
    outcome: Outcome
    transcript: list[str]


def attempt(talk: Talk, module: str, facts: Facts) -> Attempt:
    """The first wrong action ends it."""
    outer, start = (talk.topic, talk.unread, talk.replies), len(talk.transcript)
    talk.topic, talk.unread, talk.replies = module, "", {}
    actions = PLAYS[module](talk, facts)
    try:
        is_right = all(accepts(next(actions)) for accepts in judges(module, facts, talk.casing))
        outcome: Outcome = "solved" if is_right else "strike"
    except StuckError:
        outcome = "stuck"
    talk.topic, talk.unread, talk.replies = outer
    return Attempt(module, outcome, talk.transcript[start:])


class Game:
    def __init__(self, dialogue: Dialogue, manner: Manner, seed: int) -> None:
        self._random = random = Random(seed)
        self.talk = Talk(Session(dialogue, State(manner=manner)), random_casing(random), random)
        self.attempts: list[Attempt] = []
        self._needy = random.sample(list(NEEDY), random.randint(1, _MOST_NEEDY))
        self.talk.before_a_line = self._sound_alarms

    def play(self) -> list[Attempt]:
        """It ends at the first fault, which would make all that follows it unfair to judge."""
        random, talk = self._random, self.talk
        if random.random() < 0.5:
            talk.topic = "edgework"
            talk.read_edgework()
        for module in random.choices(list(SOLVABLE), k=MODULES_A_BOMB - len(self._needy)):
            self.attempts.append(attempt(talk, module, SOLVABLE[module](random, talk.casing)))
            if any(each.outcome != "solved" for each in self.attempts):
                break
            if random.random() < 0.5:
                talk.topic = "between modules"
                talk.say(talk.one_of("done", "solved", "that worked", "ok next module"))
        return self.attempts

    def _sound_alarms(self) -> None:
        for module in self._needy if self.talk.topic in SOLVABLE else ():
            if self._random.random() < _CHANCE_OF_AN_ALARM:
                facts = NEEDY[module](self._random, self.talk.casing)
                self.attempts.append(attempt(self.talk, module, facts))
