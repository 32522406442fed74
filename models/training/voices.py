"""Synthetic speakers: Piper, flite, espeak-ng and Kokoro, each varied at random."""

import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import soundfile
import soxr

from models.lexicon import Pronunciation
from models.sound import RATE, Floats
from models.training.texts import Word

_PIPER_VOICES = ("en_US-john-medium", "en_US-ljspeech-medium", "en_GB-cori-high")
# Kokoro's other eight English voices are kept for measuring.
KOKORO_VOICES = """af_alloy af_aoede af_bella af_heart af_jessica af_kore af_nicole af_river af_sky
am_adam am_echo am_eric am_fenrir am_liam am_onyx am_santa bf_alice bf_lily bm_daniel bm_fable
""".split()
_KOKORO_RATE = 24_000
# flite's rms and espeak's m7 are kept for the tests.
_FLITE_VOICES = ("awb", "awb", "slt", "kal16")
_ESPEAK_VARIANTS = ("", "+m1", "+m2", "+m3", "+m4", "+f1", "+f2", "+f3", "+f4", "+klatt")
_ACCENTS = ("en-us", "en-us", "en", "en-gb-x-rp", "en-gb-scotland", "en-029", "en-gb-x-gbclan")

_IPA = dict(
    pair.split(":")
    for pair in """AA:ɑː AE:æ AH:ʌ AO:ɔː AW:aʊ AY:aɪ EH:ɛ ER:ɜː EY:eɪ IH:ɪ IY:iː OW:oʊ OY:ɔɪ UH:ʊ
    UW:uː CH:tʃ DH:ð G:ɡ HH:h JH:dʒ NG:ŋ R:ɹ SH:ʃ TH:θ Y:j ZH:ʒ""".split()
)
_UNSTRESSED = {"AH": "ə", "ER": "ɚ", "IY": "i"}
# Habits of other accents and of hurried speech. The labels keep the dictionary's phones.
_HABITS = (
    *(("(?<=[ːɪɛ])ɹ(?=[ ,.?ptkdmnls])", ""), ("ɚ", "ə"), ("oʊ", "əʊ"), ("oʊ", "oː")),
    *(("ɑː(?!ɹ)", "ɔ"), ("æ", "a"), ("θ", "t"), ("θ", "f"), ("ð", "d"), ("eɪ", "eː")),
    *(("(?<=[ɪɛæːʊɹ])t(?=[əɚiɪ])", "ɾ"), ("(?<=[ɪɛæːʊɹ])t(?=[ ,.?])", "ʔ"), ("ʌ", "ʊ")),
    *(("z", "s"), ("ɪ(?=[kfsnt])", "i"), ("ɛ(?=[nm])", "ɪ"), ("ə(?=[ ,.?])", "ɑː")),
)


def speak(words: Sequence[Word], random: Random) -> tuple[Floats, list[Pronunciation]]:
    """The words in a random voice, and the pronunciation that each should be labelled with."""
    pause_chance = random.choice((0.0, 0.0, 0.0, 0.15, 0.3, 0.8))
    marks = [random.choice(",,.") if random.random() < pause_chance else "" for _ in words]
    marks[-1] = random.choice("...,?")
    text = " ".join(word.spelling + mark for word, mark in zip(words, marks, strict=True))
    labels = [word.pronunciations[0] for word in words]
    slowness = random.uniform(0.7, 1.25)
    kind = random.random()
    if kind < 0.3:
        pitch = f"int_f0_target_mean={random.randint(80, 220)}"
        stretch = f"duration_stretch={slowness}"
        voice = random.choice(_FLITE_VOICES)
        flags = ["-voice", voice, "--setf", pitch, "--setf", stretch, "-t", text, "-o"]
        return run_synthesiser(["flite", *flags]), labels
    if kind < 0.42:
        voice = random.choice(_ACCENTS) + random.choice(_ESPEAK_VARIANTS)
        flags = ["-v", voice, "-s", str(int(175 / slowness)), "-p", str(random.randint(25, 75))]
        return run_synthesiser(["espeak-ng", *flags, text, "-w"]), labels

    # The one high-quality voice is five times slower than the rest.
    piper = _piper(random.choices(_PIPER_VOICES, weights=(8, 6, 1))[0])
    if random.random() < 0.35:
        piper.config.espeak_voice = random.choice(_ACCENTS)
        phonemes = " ".join("".join(sentence) for sentence in piper.phonemize(text))
    else:
        labels = [random.choice((ways[0], *ways)) for ways in (w.pronunciations for w in words)]
        phonemes = " ".join(_ipa(label) + mark for label, mark in zip(labels, marks, strict=True))
        for pattern, replacement in random.sample(_HABITS, random.choice((0, 0, 2, 4))):
            phonemes = re.sub(pattern, replacement, phonemes)
    return _run_piper(piper, phonemes, slowness, random), labels


def speak_naturally(
    words: Sequence[Word], random: Random, voice_folder: Path
) -> tuple[Floats, list[Pronunciation]]:
    """As `speak`, in a blend of two of Kokoro's voices. It is over ten times slower."""
    labels = [
        random.choice((ways[0], ways[0], *ways)) for ways in (w.pronunciations for w in words)
    ]
    pause_chance = random.choice((0.0, 0.2, 0.5))
    said = (_ipa(label) + "," * (random.random() < pause_chance) for label in labels)
    tokenizer, session = _kokoro()
    tokens = tokenizer.tokenize(" ".join(said).rstrip(",") + ".")
    first, second = (
        np.fromfile(voice_folder / f"{voice}.bin", np.float32).reshape(-1, 1, 256)[len(tokens)]
        for voice in random.sample(KOKORO_VOICES, 2)
    )
    inputs = {
        "input_ids": np.array([[0, *tokens, 0]]),
        "style": first + (second - first) * random.uniform(0, 0.3),
        "speed": np.array([random.uniform(1.0, 1.3)], np.float32),
    }
    audio = session.run(None, inputs)[0].ravel()
    return np.asarray(soxr.resample(audio, _KOKORO_RATE, RATE), np.float32), labels


def run_synthesiser(command: list[str]) -> Floats:
    """Run a command whose last flag takes the WAV file to write."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run([*command, str(path)], check=True, capture_output=True)
        return read_audio(path)


def read_audio(path: Path) -> Floats:
    audio, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return np.asarray(soxr.resample(audio.mean(axis=1), rate, RATE), np.float32)


def _ipa(phones: Pronunciation) -> str:
    sounds = []
    for phone in phones:
        name, stress = phone.rstrip("012"), {"1": "ˈ", "2": "ˌ"}.get(phone[-1], "")
        sound = _IPA.get(name, name.lower())
        sounds.append(stress + sound if stress else _UNSTRESSED.get(name, sound))
    return "".join(sounds)


def _run_piper(piper: Any, phonemes: str, slowness: float, random: Random) -> Floats:
    from piper import SynthesisConfig

    settings = SynthesisConfig(
        length_scale=slowness,
        noise_scale=random.uniform(0.4, 0.9),
        noise_w_scale=random.uniform(0.5, 1.0),
    )
    audio = piper.phoneme_ids_to_audio(piper.phonemes_to_ids(list(phonemes)), settings)
    return np.asarray(soxr.resample(audio, piper.config.sample_rate, RATE), np.float32)


@cache
def _piper(name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperConfig, PiperVoice

    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    config = Path(hf_hub_download("rhasspy/piper-voices", f"{path}.json"))
    return PiperVoice(
        session=_session("rhasspy/piper-voices", path),
        config=PiperConfig.from_dict(json.loads(config.read_bytes())),
    )


@cache
def _kokoro() -> tuple[Any, Any]:
    from kokoro_onnx.tokenizer import Tokenizer

    return Tokenizer(), _session("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx")


def reseed(seed: int) -> None:
    """The neural voices draw noise of their own, from a seed that they take when loaded."""
    import onnxruntime

    onnxruntime.set_seed(seed)
    _piper.cache_clear()
    _kokoro.cache_clear()


def _session(repository: str, path: str) -> Any:
    import onnxruntime
    from huggingface_hub import hf_hub_download

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repository, path), options)
