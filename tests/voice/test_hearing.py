"""The real recognisers, on synthetic voices that it was not trained on."""

from random import Random
from string import ascii_uppercase

import numpy as np
import pytest

from benchmarks.rig.voices import HELD_OUT, say, with_pauses
from grammar.api.casing import COUNTS, SERIAL
from grammar.dialogue.language.listening import phrasebook
from grammar.events import Heard
from grammar.expert import expert
from grammar.rehearsal import Player, edgework_lines, random_casing
from grammar.words.values import spoken
from models.lexicon import pronunciations
from models.sound import RATE, silence
from tests.talk import CIPHER, DIALOGUE, EDGEWORK, GRID, LETTERS, Talk, cases
from voice.game.learning import learn_synonyms
from voice.hearing.detector import FRAME
from voice.hearing.listener import Listener

MODULES = DIALOGUE.language.modules


def speak(game, engine, audio):
    listener = Listener(engine, game)
    listener.feed(audio)
    listener.pause()
    return game


def test_every_word_has_a_sound():
    """Add those that are named to models/lexicon/game.txt."""
    known = phrasebook(DIALOGUE.language).known_in(*MODULES)
    words = (word for word in known if word.isalpha())
    assert sorted(word for word in words if not pronunciations(word)) == []


@pytest.mark.parametrize("key", MODULES)
def test_each_modules_example_means_the_same_spoken(ears, key):
    line = MODULES[key].example
    game, typed = speak(Talk(), ears, with_pauses([line])), Talk(line.replace(",", ""))
    assert game.state.notes.module is MODULES[key]
    assert [game.value(slot.name) for slot in MODULES[key].slots] == [
        typed.value(slot.name) for slot in MODULES[key].slots
    ]


@pytest.mark.parametrize(
    ("opening", "name", "values"),
    [(LETTERS, "matrices", range(26)), (LETTERS[:1], "letters", ascii_uppercase)],
)
def test_every_number_and_letter_is_recognised(ears, opening, name, values):
    values = list(values)
    for row in zip(values[:9], values[9:18], values[17:], strict=True):
        game = speak(Talk(*opening), ears, with_pauses([", ".join(map(spoken, row))]))
        assert game.value(name) == " ".join(map(str, row))


@pytest.mark.parametrize("noise", [0, 0.1, 0.3])
@pytest.mark.parametrize("voice", [*HELD_OUT, "m7"])
@pytest.mark.parametrize("words", ["none", "ports none", "there are none"])
def test_none_may_cost_a_question_but_never_passes_for_one(ears, words, voice, noise):
    audio = with_pauses([words], voice)
    audio += np.random.default_rng(1).normal(0, noise * say(words, voice).std(), len(audio))
    game = speak(Talk(*EDGEWORK[:3], *GRID), ears, audio)
    if game.answers:
        assert game.value("ports") == "0"
    elif not noise:
        assert game.state.offer


@pytest.mark.parametrize("voice", [*HELD_OUT, "m7"])
@pytest.mark.parametrize(("word", "count"), [("one", "1"), ("nine", "9")])
def test_one_and_nine_are_not_doubted_for_sounding_like_none(ears, word, count, voice):
    game = speak(Talk(*EDGEWORK[:3], *GRID), ears, with_pauses([word], voice))
    assert (game.value("ports"), len(game.answers)) == (count, 1)


@pytest.mark.parametrize("case", cases("dialogues"), ids=lambda case: case["name"])
def test_dialogues(ears, case):
    game, voice = Talk(), HELD_OUT[len(case["name"]) % len(HELD_OUT)]
    for line in case["lines"]:
        if line.replace(" ", "").isalpha():
            speak(game, ears, with_pauses([line], voice))
        else:
            game(line)
    assert game.answers == case["answers"], game.events


@pytest.mark.parametrize(("gain", "noise"), [(1, 0), (0.01, 0), (3, 0), (1, 0.3)])
def test_seeded_modules_when_quiet_clipped_or_noisy(ears, gain, noise):
    random, rng, right = Random(1), np.random.default_rng(1), 0
    for key in ("karnaugh", "yellow") * 3:
        player = Player.facing(MODULES[key], random_casing(random), random)
        game = Talk(*edgework_lines(player.casing))
        audio = with_pauses([player.opener, *player.rows()])
        audio += rng.normal(0, noise * say("one").std(), len(audio)).astype(np.float32)
        speak(game, ears, (audio * gain).clip(-1, 1))
        assert game.answers in ([], player.answers)
        right += bool(game.answers)
    assert right >= 5


@pytest.mark.parametrize("trits", ["1" * 16, "0000111100001111", "1*1*1*1*0***0001"])
def test_runs_are_counted_in_one_breath(ears, trits):
    words = " ".join({"1": "one", "0": "zero", "*": "star"}[trit] for trit in trits)
    game = speak(Talk("not karnaugh"), ears, with_pauses([words]))
    assert game.value("grid") == " ".join(trits)


def test_thirteen_against_thirty(ears):
    for word, value in (("thirteen", "5 13"), ("thirty", "5 30")):
        game = speak(Talk(LETTERS[0]), ears, with_pauses([f"middle screen five {word}"]))
        assert game.value("middle screen") == value


@pytest.mark.parametrize(
    "opening",
    [
        (),
        GRID[:2],
        LETTERS[:1],
        LETTERS,
        (*EDGEWORK, *GRID),
        CIPHER,
    ],
)
def test_other_talk_changes_nothing(ears, opening):
    talk = (
        *("thanks for the follow", "that one was close", "what a nice bomb", "hello everyone"),
        *("I can sell it", "and do you", "where is my coffee", "we have zero time left"),
        *("okay so", "and then the next one", "there are two of them", "I have no idea"),
        *("one second", "follow", "tomorrow"),
    )

    def held(game):
        notes = game.state.notes
        slots = (*COUNTS, SERIAL, *(notes.module.slots if notes.module else ()))
        return notes.module, [game.value(slot.name) for slot in slots], game.answers

    game = speak(Talk(*opening), ears, with_pauses(talk))
    assert held(game) == held(Talk(*opening)), game.events


@pytest.mark.parametrize("voice", HELD_OUT)
@pytest.mark.parametrize(
    ("opening", "words", "key", "value"),
    [
        (GRID[:1], "okay one star zero one", "grid", "1 * 0 1"),
        (GRID[:1], "so, one star zero one", "grid", "1 * 0 1"),
        (GRID[:1], "and then one star, um, zero one", "grid", "1 * 0 1"),
        ((), "I have three batteries", "batteries", "3"),
        ((*GRID, "KT4NE3"), "there are three", "batteries", "3"),
        (LETTERS, "alright, one, um, seventeen, eight", "matrices", "1 17 8"),
    ],
)
def test_fillers_neither_lose_a_phrase_nor_add_a_value(ears, opening, words, key, value, voice):
    assert speak(Talk(*opening), ears, with_pauses([words], voice)).value(key) == value


@pytest.mark.parametrize("voice", HELD_OUT)
def test_a_bare_uh_among_numbers_may_cost_a_repeat_but_is_no_eight(ears, voice):
    game = speak(Talk(*LETTERS), ears, with_pauses(["alright, one, uh, seventeen, eight"], voice))
    assert game.value("matrices") in ("1 17 8", "")


@pytest.mark.parametrize("voice", HELD_OUT)
@pytest.mark.parametrize("opening", ["no", "sorry", "wait no", "oops", "actually", "second row"])
def test_a_spoken_correction_replaces_the_row(ears, opening, voice):
    lines = ["zero star one zero", f"{opening}, {GRID[2]}"]
    game = speak(Talk(*GRID[:2]), ears, with_pauses(lines, voice))
    assert game.value("grid") == "1 * 0 1 0 * 1 1"


@pytest.mark.parametrize("words", ["i need to", "it's for the", "and the one that"])
def test_talk_that_sounds_like_a_count_gives_no_answer(ears, words):
    assert speak(Talk(*EDGEWORK[:3], *GRID), ears, with_pauses([words])).answers == []


def test_a_whole_row_ends_the_turn_sooner_than_half_a_row(ears):
    def silence_needed(words):
        game = Talk("not karnaugh")
        listener, game.events[:] = Listener(ears, game), []
        listener.feed(np.concatenate([silence(0.3), say(words)]))
        frames = 0
        while not game.events and frames < 60:
            listener.feed(np.zeros(FRAME, np.float32))
            frames += 1
        assert game.events[0] == Heard(words)
        return frames * FRAME / RATE

    assert silence_needed("one star zero one") < 0.3
    assert silence_needed("one star") > 0.5


def test_a_sentence_is_not_cut_off_at_a_comma(ears):
    audio = with_pauses(["it's the button", "the blue one"], seconds=0.25)
    events = speak(Talk(), ears, audio).events
    assert [each.text.split()[-2:] for each in events if isinstance(each, Heard)] == [
        ["blue", "one"]
    ]


def test_a_creaky_voice_is_followed_to_its_last_word(engine):
    """Silero alone gives up on this one after a syllable."""
    audio = say("one zero one one")
    creaky = np.pad(audio * (np.arange(len(audio)) % 400 < 120), RATE // 2)
    creaky += np.random.default_rng(0).normal(0, 3e-4, len(creaky)).astype(np.float32)
    assert len(speak(Talk("not karnaugh"), engine, creaky).value("grid").split()) == 4


def test_a_grid_can_be_read_a_word_at_a_time(ears):
    words = " ".join(GRID[1:]).split()
    game = speak(Talk(*EDGEWORK, GRID[0]), ears, with_pauses(words))
    assert game.answers == Talk(*EDGEWORK, *GRID).answers != []


@pytest.mark.parametrize("lines", [("three", "batteries"), ("serial", "kilo tango")])
def test_a_sentence_survives_a_long_pause(ears, lines):
    game, typed = speak(Talk(), ears, with_pauses(lines)), Talk(*lines)
    assert game.value("batteries") + game.value("serial") in ("3", "K T")
    assert game.state.notes.focus == typed.state.notes.focus


def test_a_synonym_can_be_spoken(ears):
    dialogue = expert({"snowflake": "star"})
    learn_synonyms(ears, dialogue.language, pytest.fail)
    game = speak(Talk("not karnaugh", dialogue=dialogue), ears, with_pauses(["one snowflake zero"]))
    assert game.value("grid") == "1 * 0"


@pytest.mark.parametrize("voice", HELD_OUT)
def test_a_colour_is_not_taken_for_the_rarer_sound_of_another_word(ears, voice):
    line = "complicated wires just red next blue with a star"
    assert speak(Talk(), ears, with_pauses([line], voice)).value("wires") == "red blue star"


@pytest.mark.parametrize("share", [0.2, 0.35, 0.5, 0.65, 0.8])
def test_a_piece_may_end_in_the_middle_of_a_word(ears, share):
    audio = with_pauses([words := "thirteen twenty four seventeen"], seconds=0.3)
    hear = ears.listen(Talk(*LETTERS).listening)
    cut = int(len(audio) * share)
    assert [hear(piece).considered().text for piece in (audio[:cut], audio[cut:])][-1] == words
