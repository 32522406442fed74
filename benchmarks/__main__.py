import argparse
import json
import multiprocessing
import os
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from rich.console import Console
from rich.progress import track

import benchmarks
from benchmarks import accuracy, report
from benchmarks.accuracy import Job, Row
from benchmarks.engines import BASELINE
from benchmarks.speech import CONDITIONS, QUIET, Speech
from models import catalogue, store
from voice.hearing.engines.loading import ENGINES

_SPLICED = ("phrases", "modules")
_LIVE = ("delay", "resources", "echo", "soak")
_PARTS = (*accuracy.PARTS, "parsing", "states", "detector", *_LIVE, "replay")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    add = parser.add_argument
    add("speech", type=Path, help="holds dev/manifest.tsv and general-dev/index.tsv")
    add("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    add("--conditions", nargs="+", choices=CONDITIONS, default=CONDITIONS)
    add("--engines", nargs="+", default=("whisper", "parakeet", BASELINE), help="or weights' files")
    add("--vosk-model", type=Path, help="an English model, for the engine named vosk")
    add("--phrases", type=int, default=500, help="for each condition; a fifth as many at 8 kHz")
    add("--modules", type=int, default=200, help="likewise")
    add("--real", type=int, default=500, help="unspliced recordings, at the most")
    add("--sentences", type=int, default=200, help="likewise")
    add("--synthetic", type=int, default=10, help="of each module that nobody recorded")
    add("--talk", type=int, default=4, help="states in which each other sound is played")
    add("--baseline-phrases", type=int, default=100, help="fewer, since it is slow")
    add("--baseline-modules", type=int, default=2)
    add("--live-trials", type=int, default=40)
    add("--soak-minutes", type=float, default=30)
    add("--seed", type=int, default=1)
    add("--jobs", type=int, default=os.cpu_count())
    add("--plot", type=Path, help="where to save the plot of accuracy against noise")
    add("--details", type=Path, help="where to save every try, as JSON")
    return parser.parse_args()


def _jobs(arguments: argparse.Namespace) -> Iterator[Job]:
    shared = (arguments.speech, arguments.seed, arguments.vosk_model)
    parts = (part for part in accuracy.PARTS if part in arguments.parts)
    for engine, part in product(arguments.engines, parts):
        # A JSGF search forces all sound into its grammar, and ours holds only what is due.
        if engine == BASELINE and part in ("talk", "synthetic", "sentences"):
            continue
        is_spliced = part in _SPLICED
        count = getattr(arguments, "baseline_" * (engine == BASELINE and is_spliced) + part)
        conditions = [QUIET] if part == "talk" else arguments.conditions
        for narrow, condition in product((False, True)[: 1 + is_spliced], conditions):
            if size := count // 5 if narrow else count:
                yield Job(part, engine, condition, narrow, size, *shared)


def _accuracy(arguments: argparse.Namespace) -> None:
    jobs, rows = list(_jobs(arguments)), list[Row]()
    with multiprocessing.get_context("spawn").Pool(arguments.jobs) as pool:
        results = pool.imap(accuracy.run, jobs)
        for result in track(results, "Listening", len(jobs), console=Console(stderr=True)):
            rows += result
            if arguments.details:
                arguments.details.write_text(json.dumps(rows), encoding="utf-8")
    report.print_accuracy(rows)
    if arguments.plot:
        report.plot(rows, arguments.plot)


def main() -> None:
    arguments = _arguments()
    try:
        speech = Speech(arguments.speech / "dev")
    except ValueError as error:
        sys.exit(str(error))
    seed, trials = arguments.seed, arguments.live_trials
    engines = [name for name in arguments.engines if name in (*ENGINES, BASELINE)]
    for name in {"whisper", "parakeet"}.intersection(["whisper", *engines]):
        store.fetch(catalogue.MODELS[name])
    if accuracy.PARTS.keys() & set(arguments.parts):
        _accuracy(arguments)

    from benchmarks import detector, growth, live, scaling

    tables = {
        "parsing": ("Parsing time", growth.parsing()),
        "states": ("Entering a new state", growth.states(seed)),
        "detector": ("The voice detector", detector.table(speech, seed)),
        "delay": ("Last word to first sound", live.delays(speech, engines, trials, seed)),
        "resources": ("Resources", live.resources(speech, engines, seed)),
        "echo": ("Talking over it", live.talking_over(speech, trials, seed)),
        "replay": ("Long replays", scaling.long_replays(speech, seed)),
        "soak": ("A long game", live.soak(speech, arguments.soak_minutes, seed)),
    }
    for part, (title, rows) in tables.items():
        if part in arguments.parts:
            with Console(stderr=True).status(title):
                measured = list(rows)
            report.print_table(title, measured)


if __name__ == "__main__":
    main()
