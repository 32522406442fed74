"""`python -m benchmarks.by_voice`: model-written dialogues, played from recordings of them."""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.dialogues import play, verdict
from benchmarks.engines import engine_named
from benchmarks.report import print_table
from benchmarks.speech import Speech, load
from grammar.dialogue.turns import Dialogue
from grammar.events import Event
from grammar.expert import expert
from models.sound import RATE, Floats
from voice.game.session import Session
from voice.hearing.engines.engine import Engine
from voice.hearing.listener import Listener

_FRAME = RATE // 50


def heard(dialogue: Dialogue, engine: Engine, audio: Floats) -> list[Event]:
    events: list[Event] = []
    listener = Listener(engine, session := Session(dialogue, observers=[events.append]))
    listener.feed(audio)
    listener.pause()
    session.fall_silent()
    return events


def in_noise(audio: Floats, noise: Floats) -> Floats:
    """10 dB under the speech itself, whose pauses do not count."""
    levels = audio[: len(audio) // _FRAME * _FRAME].reshape(-1, _FRAME).std(axis=1)
    power = np.square(levels[levels > levels.max() / 30]).mean()
    noise = np.resize(noise, len(audio))
    return np.asarray(audio + noise * (power / 10) ** 0.5 / noise.std(), np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.by_voice", description=__doc__)
    add = parser.add_argument
    add("speech", type=Path, help="holds dev/manifest.tsv, for its noises")
    add("cases", type=Path, help="as in tests/cases/talk")
    add("recordings", type=Path, help="holds 0.flac for the first dialogue, and so on")
    add("--engines", nargs="+", default=("whisper", "parakeet"))
    arguments = parser.parse_args()

    dialogue, noises = expert(), Speech(arguments.speech / "dev").clips["noise"]
    results: list[tuple[str, str]] = []
    for number, case in enumerate(json.loads(arguments.cases.read_bytes())):
        if not (path := arguments.recordings / f"{number}.flac").exists():
            continue
        results.append(("typed", verdict(case, play(dialogue, case["lines"]))))
        noisy = in_noise(load(path), load(noises[number % len(noises)].path))
        for name in arguments.engines:
            for condition, audio in (("quiet", load(path)), ("10 dB", noisy)):
                events = heard(dialogue, engine_named(name), audio)
                results.append((f"{name}, {condition}", verdict(case, events)))
    counts = Counter(results)
    rows = (
        {"input": way, **{each: counts[way, each] for each in ("right", "unfinished", "wrong")}}
        for way in dict(results)
    )
    print_table("Dialogues by voice", rows)


if __name__ == "__main__":
    main()
