"""How often the cipher needs a question, with a typed player who may slip once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from string import ascii_uppercase

from grammar.edgework import SERIAL
from grammar.meanings import Cell
from grammar.scripts.yellow import SCRIPT
from grammar.scripts.yellow_fields import MATRICES, TEXT, WHITE

from grammar.dialogue.rehearsal import Player, random_edgework
from grammar.events import Event, Solved
from grammar.expert import expert
from solver.edgework import last_digit
from solver.mods import yellow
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
        player = Player.facing(SCRIPT, random_edgework(random), random)
        if number < count * UNKNOWN_WORDS:
            player = _with_answer(player, "".join(random.choices(ascii_uppercase, k=6)))
        events: list[Event] = []
        session = Session(dialogue, observers=[events.append])
        for line in (player.opener, *(_spoiled(player, random) if spoil else player).rows()):
            session.type(line)
        session.fall_silent()
        questions = 0
        while questions < _MOST_QUESTIONS and (reply := player.reply(session.state)):
            session.type(reply)
            questions += 1
        answers = [event.data["answer"] for event in events if isinstance(event, Solved)]
        if answers == [player.answer]:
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


def _with_answer(player: Player, word: str) -> Player:
    numbers = tuple(map(int, player.truth[MATRICES]))
    digit = last_digit("".join(map(str, player.truth[SERIAL])))
    (route,) = yellow.routes(int(player.truth[WHITE][0]), digit)
    text = yellow.encrypt(word, numbers[: yellow.ENTRIES], numbers[yellow.ENTRIES :], route).text
    return replace(player, truth={**player.truth, TEXT: tuple(text)}, answer=word)


def _spoiled(player: Player, random: Random) -> Player:
    field, index = random.choice([(f, index) for f in (TEXT, MATRICES) for index in range(f.size)])
    cells = list(player.truth[field])
    values: list[Cell] = list(ascii_uppercase) if field is TEXT else list(range(yellow.MODULUS))
    cells[index] = random.choice([value for value in values if value != cells[index]])
    return replace(player, truth={**player.truth, field: tuple(cells)})
