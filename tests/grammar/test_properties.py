"""Seeded random play. It may end in a question, but never in an answer that is not the solver's."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.dialogue.notes.progress import progress
from grammar.events import Say, Tone
from grammar.rehearsal import SILENCE, Player, edgework_lines, random_casing
from tests.talk import CASES, DIALOGUE, Talk, cases, heard

MODULES = DIALOGUE.language.modules
CHAT = (CASES / "chat.txt").read_text("utf-8").splitlines()
NATURAL = cases("talk/natural")
LINES = [line for case in NATURAL for line in case["lines"]]
seeds = st.integers(0, 2**32).map(Random)


def in_some_state(random):
    lines = random.choice(NATURAL)["lines"]
    return Talk(*lines[: random.randint(0, len(lines))])


def with_noise(line, game, random):
    """The line, as a player with other things in mind might bring it out."""
    words, due = line.split(), progress(game.state.notes).due
    match random.randrange(8):
        case 0:
            return [f"{random.choice(('um', 'so', 'i have', 'and now'))} {line}"]
        case 1:
            return [random.choice(CHAT), line]
        case 2:
            return [random.choice(("say that again", "read back", "what's left")), line]
        case 3 if due and not due.slot.shape.is_list and len(words) > 3:
            cut = random.randrange(2, len(words))
            return [" ".join(words[:cut]), " ".join(words[cut:])]
        case 4 if due and due.slot.shape.width and due.slot.unprompted and len(words) > 2:
            return [f"{line} no sorry {line}"]
        case 5 if due and due.slot.shape.size > 1:
            return [line, "undo"]
    return [line]


def in_order(answers):
    """An answer that is given again, after undo, is no new one."""
    return [answer for at, answer in enumerate(answers) if answers[at - 1 : at] != [answer]]


@pytest.mark.parametrize("key", MODULES)
@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 30), marks=pytest.mark.slow)])
def test_any_module_with_pauses_carriers_corrections_repeats_undo_and_chat(key, seeds):
    solved = 0
    for random in map(Random, seeds):
        player, game = Player.facing(MODULES[key], random_casing(random), random), Talk()
        for _ in range(80):
            if (line := player.reply(game.state)) is None:
                break
            game(*([...] if line == SILENCE else with_noise(line, game, random)))
        given, due = in_order(game.answers), in_order(player.answers)
        assert given == due[: len(given)], game.transcript
        solved += given == due
    assert solved == len(seeds)


@settings(max_examples=60)
@given(seeds)
def test_any_split_of_the_mod_modules_gives_the_same_answer_or_a_question(random):
    truth = random_casing(random)
    player = Player.facing(MODULES[random.choice(("karnaugh", "yellow"))], truth, random)
    edgework = random.sample(edgework_lines(truth), 4)
    cut = random.randint(0, 4)
    words = " ".join([*edgework[:cut], player.opener, *player.rows(), *edgework[cut:]]).split()
    chance = random.choice((0.1, 0.3, 0.7, 1.0))
    text = "".join(word + ("|" if random.random() < chance else " ") for word in words)
    game = Talk(*filter(None, text.split("|")), ...)
    assert set(game.answers) <= set(player.answers), game.transcript
    said = [event.text for event in game.events if isinstance(event, Say)]
    assert game.answers or "?" in " ".join(said) or Tone("puzzled") in game.events


@settings(max_examples=40)
@given(seeds)
def test_undo_restores_each_earlier_state(random):
    game, bombs = in_some_state(random), {}
    for line in random.sample(LINES, 6):
        depth, bomb = len(game.state.past), game.bomb
        game(line, "status")
        if len(game.state.past) > depth:
            bombs[depth] = bomb
    while len(game.state.past) - 1 in bombs:
        game("undo")
        assert game.bomb == bombs[len(game.state.past)]


@settings(max_examples=100)
@given(seeds, st.lists(st.text() | st.text("01*-/.[] ,bhkt39"), max_size=4))
def test_arbitrary_text_never_raises(random, texts):
    game = in_some_state(random)
    game(*texts, ..., "start listening")
    assert game("status")


def garbled(random):
    """Pieces of real lines, with operators among them."""
    operators = (
        "no, sorry, not, same, all, twice, the last one, scratch that, instead, strike, done"
    )
    pieces = []
    for line in random.sample(LINES, random.randint(1, 3)):
        words = line.split()
        start = random.randrange(len(words))
        pieces += [
            *words[start : start + random.randint(1, 7)],
            random.choice(operators.split(",")),
        ]
    return " ".join(pieces[: -1 if random.random() < 0.6 else None])


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 200), marks=pytest.mark.slow)])
def test_no_run_of_garbled_sentences_raises(seeds):
    for random in map(Random, seeds):
        game = in_some_state(random)
        for _ in range(8):
            readings = (garbled(random), (garbled(random), 9 * random.random()))
            game(heard(*readings[: random.randint(1, 2)], confidence=random.choice((0.6, 1, 1))))
            game(*[...] * random.randint(0, 1))
        game("start listening")
        assert game("read back")
