"""How often the cipher needs a question, with a typed player who may slip once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from string import ascii_uppercase

from grammar.events import Event, Solved
from grammar.expert import expert
from grammar.modules.mods.yellow import MODULE, deal
from grammar.modules.mods.yellow.slots import MATRICES, TEXT
from grammar.rehearsal import SILENCE, Player, edgework_of, random_casing
from grammar.words.marks import Cell
from solver.mods.ciphers.hill import MODULUS
from voice.game.session import Session

UNKNOWN_WORDS = 0.016
"""The share of the module's words that the dictionary lacks. Random letters stand in for them."""
_MOST_QUESTIONS = 20


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    unaided: int = 0
    questions: int = 0


def simulate(count: int, random: Random, spoil: bool) -> Tally:
    tally, dialogue = Tally(), expert()
    for number in range(count):
        casing, is_unknown = random_casing(random), number < count * UNKNOWN_WORDS
        word = "".join(random.choices(ascii_uppercase, k=6)) * is_unknown
        player = Player(MODULE, casing, deal(random, edgework_of(casing), word))
        events: list[Event] = []
        session = Session(dialogue, observers=[events.append])
        for line in (player.opener, *(_spoiled(player, random) if spoil else player).rows()):
            session.type(line)
        session.fall_silent()
        questions = 0
        while questions < _MOST_QUESTIONS and (reply := player.reply(session.state)):
            if reply == SILENCE:
                session.fall_silent()
            else:
                session.type(reply)
            questions += 1
        answers = [event.data["answer"] for event in events if isinstance(event, Solved)]
        if answers == ([word] if word else player.answers):
            tally.right += 1
            tally.unaided += not questions
            tally.questions += questions
        else:
            tally.wrong += bool(answers)
    return tally


def table(count: int, seed: int) -> Iterator[dict[str, object]]:
    for spoil in (False, True):
        tally = simulate(count, Random(seed + spoil), spoil)
        yield {
            "values spoiled": int(spoil),
            "right": tally.right,
            "with no question": tally.unaided,
            "wrong word": tally.wrong,
            "questions on average": f"{tally.questions / tally.right:.2f}",
        }


def _spoiled(player: Player, random: Random) -> Player:
    places = [(slot, index) for slot in (TEXT, MATRICES) for index in range(slot.shape.size)]
    (slot, index), (stage,) = random.choice(places), player.puzzle
    cells = list(stage[slot])
    values: list[Cell] = list(ascii_uppercase) if slot is TEXT else list(range(MODULUS))
    cells[index] = random.choice([value for value in values if value != cells[index]])
    return replace(player, puzzle=[{**stage, slot: cells}])
