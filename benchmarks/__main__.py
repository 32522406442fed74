import argparse
import json
import multiprocessing
import os
import sys
from itertools import product
from pathlib import Path

from rich.console import Console
from rich.progress import track

import benchmarks
from benchmarks import accuracy, ciphers, report
from benchmarks.accuracy import BASELINE, Job, Row
from benchmarks.speech import CONDITIONS, QUIET, Speech
from voice.hearing.engines.loading import load_engine

_OFFLINE = ("phrases", "modules", "talk")
_COMPARED_IN_FULL = ("phrases", "10 dB", False)
_PARTS = (*_OFFLINE, "ciphers", "parsing", "delay", "resources", "echo", "replay", "soak")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    add = parser.add_argument
    add("speech", type=Path, help="a folder of real speech, with a manifest.tsv")
    add("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    add("--conditions", nargs="+", choices=CONDITIONS, default=CONDITIONS)
    add("--phrases", type=int, default=500, help="for each condition; a fifth as many at 8 kHz")
    add("--modules", type=int, default=200, help="likewise")
    add("--baseline-phrases", type=int, default=100, help="but at 10 dB it hears them all")
    add("--baseline-modules", type=int, default=2, help="few, since it is slow")
    add("--live-trials", type=int, default=40)
    add("--soak-minutes", type=float, default=30)
    add("--no-baseline", action="store_true")
    add("--vosk-model", type=Path, help="an English model, to measure Vosk too")
    add("--seed", type=int, default=1)
    add("--jobs", type=int, default=os.cpu_count())
    add("--plot", type=Path, help="where to save the plot of accuracy against noise")
    add("--details", type=Path, help="where to save every try, as JSON")
    return parser.parse_args()


def _jobs(arguments: argparse.Namespace) -> list[Job]:
    engines = ["whisper", *["vosk"] * bool(arguments.vosk_model)]
    engines += [] if arguments.no_baseline else [BASELINE]
    jobs = []
    for engine in engines:
        for part in (part for part in _OFFLINE if part in arguments.parts):
            shared = (arguments.speech, arguments.seed, arguments.vosk_model)
            if part == "talk":
                # A JSGF search forces all sound into the grammar, so there is nothing to compare.
                jobs += [Job(part, engine, QUIET, False, 0, *shared)] * (engine != BASELINE)
                continue
            for narrow, condition in product((False, True), arguments.conditions):
                in_full = engine != BASELINE or (part, condition, narrow) == _COMPARED_IN_FULL
                count = getattr(arguments, part if in_full else f"baseline_{part}")
                if size := count // 5 if narrow else count:
                    jobs.append(Job(part, engine, condition, narrow, size, *shared))
    return jobs


def _accuracy(arguments: argparse.Namespace) -> None:
    jobs, rows = _jobs(arguments), list[Row]()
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
        speech, seed, trials = Speech(arguments.speech), arguments.seed, arguments.live_trials
    except ValueError as error:
        sys.exit(str(error))
    load_engine("whisper")
    if set(_OFFLINE) & set(arguments.parts):
        _accuracy(arguments)

    from benchmarks import live, scaling

    tables = {
        "ciphers": ("2,000 typed ciphers", ciphers.table(2000, seed)),
        "parsing": ("Parsing time", scaling.parsing()),
        "delay": ("Last word to first sound", live.delays(speech, trials, seed)),
        "resources": ("Resources", live.resources(speech, seed)),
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
