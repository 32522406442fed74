"""All of training but the parts that need PyTorch or a neural voice."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
import soundfile

from models import weights
from models.head import phone_numbers
from models.lexicon import pronunciations
from models.manifest import read_packs
from models.sound import RATE
from models.training import talk, texts
from models.training.cache import cached
from models.training.examples import Examples
from models.training.recordings import divided, read_recordings
from models.training.schedule import Schedule
from models.training.voices import KOKORO_VOICES


def hum(seconds, seed=0):
    return np.random.default_rng(seed).normal(0, 0.1, int(seconds * RATE)).astype(np.float32)


@pytest.fixture(scope="module")
def examples():
    lines = ["a cat sat", "one two", "yes", "no"] * 5
    general = [(hum(0.5 + n / 20, n), line.split(), f"s{n}") for n, line in enumerate(lines)]
    trained, _ = divided(general, [])
    return Examples(trained, (), trained.strings, trained.words, hum(30))


def test_every_word_of_the_patterns_has_a_pronunciation():
    assert [w for w in talk.vocabulary() if not pronunciations(w.removeprefix("letter-"))] == []


@pytest.mark.parametrize("write", [texts.sentence, texts.rare_words, texts.fluent_line])
def test_patterns_are_filled_in_the_same_way_from_the_same_seed(write):
    for seed in range(300):
        words = write(Random(seed))
        assert words == write(Random(seed))
        assert words
        assert set(words) <= set(talk.vocabulary())


def test_the_article_and_the_letter_have_their_own_labels():
    assert texts.word("a").pronunciations == (("AH0",),)
    assert texts.word("letter-a").pronunciations == (("EY1",),)


def test_no_voice_that_measures_is_trained_on():
    kept = "af_sarah am_michael bf_emma bm_george af_nova am_puck bf_isabella bm_lewis"
    assert not set(kept.split()) & set(KOKORO_VOICES)


def test_a_speaker_is_held_out_whole():
    """A clip's length stands for its speaker."""
    clips = [(hum(0.3 + n / 50), ["yes"], f"speaker-{n}") for n in range(150)]
    trained, held_out = ({len(word.audio) for word in part.words} for part in divided(clips, clips))
    assert not trained & held_out
    assert 0 < len(held_out) < len(trained) / 10


def test_a_batch_follows_from_its_seed_in_whatever_order_it_is_augmented(examples):
    def batch(seed):
        return examples.batch(16, np.random.default_rng(seed))

    for seed in range(4):
        forwards = [examples.augmented(drawn) for drawn in batch(seed)]
        backwards = [examples.augmented(drawn) for drawn in reversed(batch(seed))]
        for first, second in zip(forwards, reversed(backwards), strict=True):
            assert np.array_equal(first.mel, second.mel)
            assert np.isfinite(first.mel).all()
            assert first.phones == second.phones
    assert [each.seconds for each in batch(0)] != [each.seconds for each in batch(1)]


def test_runs_share_a_checkpoint_only_if_they_learned_alike_up_to_it():
    short, long = (Schedule.lasting(hours, Path()) for hours in (10, 14))
    shared = [step for step, path in short.checkpoints.items() if long.checkpoints[step] == path]
    assert short.steps / 2 < max(shared) < short.steps
    assert all(short.rate(step) == long.rate(step) for step in range(1, max(shared) + 1))
    assert 0 < short.rate(short.steps) < short.rate(max(shared)) / 100


def test_what_failed_to_be_made_is_not_cached(tmp_path):
    with pytest.raises(ZeroDivisionError):
        cached(tmp_path / "made", lambda: 1 / 0)
    assert cached(tmp_path / "made", lambda: 1) == 1
    assert cached(tmp_path / "made", lambda: 2) == 1


def test_weights_are_read_as_written(tmp_path):
    arrays = {"head.exit.bias": np.float32([0.5, -2]), "encoder.fc1.up": np.float32([[3]])}
    weights.write(arrays, tmp_path / "weights.npz")
    head = weights.read("head", tmp_path / "weights.npz")
    assert {name: array.tolist() for name, array in head.items()} == {"exit.bias": [0.5, -2]}


def test_recordings_are_read_from_packs_and_from_single_files(tmp_path):
    for part in ("general", "train"):
        (tmp_path / part).mkdir()
        soundfile.write(tmp_path / part / "speech.flac", hum(2), RATE)
    (tmp_path / "general" / "index.tsv").write_bytes(
        b"file\tstart_sample\tend_sample\tspeaker\ttext\nspeech.flac\t8000\t24000\tann\tA cat\n"
    )
    (tmp_path / "train" / "manifest.tsv").write_bytes(
        b"path\ttranscript\tspeaker\nspeech.flac\tletter-a two\tann\n"
    )
    trained, _ = read_recordings(tmp_path, tmp_path / "cache")
    (sentence,), (string,) = trained.sentences, trained.strings
    assert (len(sentence.audio), sentence.phones) == (RATE, phone_numbers("AH K AE T".split()))
    assert string.phones == phone_numbers("EY T UW".split())


def test_a_folder_without_recordings_is_named(tmp_path):
    with pytest.raises(ValueError, match="no list of recordings"):
        read_recordings(tmp_path, tmp_path)
    (tmp_path / "index.tsv").write_bytes(b"name\tspeaker\nx\ty\n")
    with pytest.raises(ValueError, match="needs the columns file"):
        read_packs(tmp_path)
