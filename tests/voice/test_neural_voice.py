"""That it says any text, the same way each time. The benchmark shows that it is understood."""

import shutil
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rig.virtual_card import wait_for
from grammar.events import Line, Say
from models import catalogue, piper
from models.lexicon import common_words
from models.sound import RATE
from voice.audio import takes
from voice.audio.neural_voice import phrases_folder
from voice.audio.phonemes import phonemes, words_of
from voice.audio.speaker import Speaker
from voice.audio.stretch import stretched
from voice.audio.synthesiser import Synthesiser
from voice.errors import Fault
from voice.storage.settings import Settings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("K T 4 N E 3", "k. t. four n. e. three"),
        ("3.505", "three point five zero five"),
        ("24, 17 and 30", "twenty four seventeen and thirty"),
        ("1*01", "one star zero one"),
        ("Red to A", "red to a."),
        ("A word is a word", "a word is a word"),
        ("Lit FRK", "lit f. r. k."),
        ("BRIDLE", "bridle"),
        ("You’re -7", "you're minus seven"),
    ],
)
def test_text_is_written_out_as_it_is_said(text, words):
    assert words_of(text) == words.split()


@pytest.mark.parametrize(
    ("word", "sounds"),
    [
        ("star", "stˈɑː"),
        ("boxes", "bˈɒksɪz"),
        ("read", "ɹˈiːd"),
        ("a.", "ˈeɪ"),
        ("zorble", "zˈɔːbəl"),
        ("flimed", "flˈɪmɛd"),
        ("splice", "splˈaɪs"),
    ],
)
def test_words_known_and_unknown_get_their_sounds(word, sounds):
    assert phonemes([word]) == sounds


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One star zero one.", "one|star|zero|one"),
        ("Four wires: cut the last, yellow.", "four wires|cut the last|yellow"),
        ("Press 3 3 1 1. Then S.", "press|three|three|one|one|then s."),
        ("Tune to 3.505.", "tune to|three|point|five|zero|five"),
        ("Uh huh positive", "uh huh|positive"),
        ("X-ray yankee", "xray|yankee"),
        ("... ?", ""),
    ],
)
def test_values_are_said_one_by_one(text, expected):
    assert "|".join(" ".join(words) for words, _ in takes.pieces(text)) == expected


@given(st.text() | st.text("abcdefghijklmnopqrstuvwxyzAE' .,-*19", max_size=200))
def test_any_text_gives_only_symbols_that_the_model_knows(text):
    for words, mark in takes.pieces(text):
        take = takes.take_of(words, mark)
        assert take.phonemes.strip()
        assert set("".join(take)) <= piper.SYMBOLS.keys()


def test_so_does_the_dictionary():
    assert set(phonemes(common_words(40_000))) <= piper.SYMBOLS.keys()


@pytest.mark.parametrize("speed", [0.3, 0.9, 1.0, 1.4, 4.0])
def test_stretching_changes_the_length_and_neither_pitch_nor_level(speed):
    tone = np.sin(2 * np.pi * 210 * np.arange(RATE) / RATE).astype(np.float32)
    result = stretched(tone, speed)
    assert len(result) == round(RATE / speed)
    pitch = np.abs(np.fft.rfft(result)).argmax() * RATE / len(result)
    assert pitch == pytest.approx(210, abs=3)
    assert result.std() == pytest.approx(tone.std(), rel=0.05)


@pytest.fixture
def own_models(neural_voice, tmp_path, monkeypatch):
    """A copy of the voice that has rendered nothing yet."""
    shutil.copytree(catalogue.VOICE.folder, tmp_path / catalogue.VOICE.name)
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path))


def test_a_phrase_is_the_same_when_rendered_kept_or_rendered_again(own_models, monkeypatch):
    text = "Cut the second, blue."
    first = Synthesiser().render(text, 180)
    assert len(first) > RATE
    for path in phrases_folder().iterdir():
        path.write_bytes(path.read_bytes()[:200])
    assert np.array_equal(Synthesiser().render(text, 180), first)
    monkeypatch.delattr(piper.Piper, "speak")
    assert np.array_equal(Synthesiser().render(text, 180), first)
    assert len(Synthesiser().render(text, 240)) == pytest.approx(len(first) * 0.75, abs=5)


def test_a_long_phrase_has_no_seams(neural_voice, monkeypatch):
    (take,) = takes.takes_of("Tell me the colour of the strip beside the button.")
    voice = piper.Piper(catalogue.VOICE.folder)
    in_parts = voice.speak(*take)
    monkeypatch.setattr(piper, "_FRAMES_AT_ONCE", 10_000)
    assert len(in_parts) > 2 * RATE
    assert in_parts == pytest.approx(voice.speak(*take), abs=1e-5)


def test_it_speaks_where_it_can_keep_nothing(own_models):
    phrases_folder().write_bytes(b"")
    assert len(Synthesiser(warn=pytest.fail).render("Ready.", 180)) > RATE / 5


def test_the_first_piece_is_ready_before_the_next_is_rendered(own_models):
    next(Synthesiser().stream("Hold the button, and tell me the colour.", 180))
    assert len(list(phrases_folder().iterdir())) == 1


def test_a_reply_does_not_wait_for_what_is_rendered_ahead(own_models):
    with closing(Speaker(Settings(), pytest.fail)) as speaker:
        speaker.warm_up()
        assert wait_for(lambda: any(phrases_folder().glob("*")))
        speaker.say(Say((Line("Detonate."),)))
        assert wait_for(lambda: speaker.line)
        assert len(list(phrases_folder().iterdir())) < len(takes.VALUES) / 2


def test_only_what_is_not_kept_yet_is_rendered_ahead(own_models):
    synthesiser = Synthesiser()
    first, *others = synthesiser.warm_up()
    synthesiser.render(first, 180)
    assert list(synthesiser.warm_up()) == others


def test_a_damaged_voice_gives_way_to_the_systems(own_models):
    (catalogue.VOICE.folder / "planner.bin").write_bytes(b"")
    warnings = []
    with closing(Synthesiser(warn=warnings.append)) as synthesiser:
        assert len(synthesiser.render("Ready.", 180)) > RATE / 5
        assert synthesiser.name.startswith("English")
    assert ["models fetch voice" in warning for warning in warnings] == [True]


def test_a_system_with_no_voice_gives_way_to_it_and_with_neither_it_says_so(
    own_models, tmp_path, monkeypatch
):
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    warnings = []
    with closing(Synthesiser("system", warnings.append)) as synthesiser:
        assert len(synthesiser.render("Ready.", 180)) > RATE / 5
    assert ["ljspeech is used" in warning for warning in warnings] == [True]
    (catalogue.VOICE.folder / "planner.bin").write_bytes(b"")
    with pytest.raises(Fault, match="espeak-ng"):
        Synthesiser("system").render("Ready.", 180)
