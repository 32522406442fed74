"""How time and memory grow with the length of the input."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from timeit import repeat
from typing import Any

import soundfile

from benchmarks.speech import QUIET, Speech
from benchmarks.trials import module_trials
from grammar.language import Context, Language
from grammar.parser import parse
from models.sound import RATE, silence
from tests.voices import say

_MINUTES = (12, 120)
_SECONDS_A_MODULE = 60


def long_replays(speech: Speech, seed: int) -> Iterator[dict[str, Any]]:
    """A cipher every minute. Its name is synthetic, since nobody recorded it."""
    language = Language([Language().scripts["yellow"]])
    with tempfile.TemporaryDirectory() as folder:
        for minutes in _MINUTES:
            path, random = Path(folder) / "game.wav", Random(seed)
            with soundfile.SoundFile(path, "w", RATE, 1, "PCM_16") as file:
                for player, speaker in module_trials(speech, language, minutes, False, seed):
                    end = file.frames + _SECONDS_A_MODULE * RATE
                    rows = (speech.splice(speaker, row, random) for row in player.rows())
                    for audio in (say("new bomb"), say(player.opener), *rows):
                        file.write(speech.staged(audio, QUIET, random, peak=0.5))
                    file.write(silence(max(end - file.frames, 0) / RATE))
            started = time.monotonic()
            command = [sys.executable, "-m", "voice", "replay", "--json", str(path)]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as replay:
                answers = sum('"event": "answer"' in line for line in replay.stdout or ())
                usage = os.wait4(replay.pid, 0)[2]
            yield {
                "minutes of audio": minutes,
                "answers": answers,
                "seconds": round(time.monotonic() - started, 1),
                "CPU seconds": round(usage.ru_utime + usage.ru_stime, 1),
                "peak MB": round(usage.ru_maxrss * 1024 / 1e6),
            }


def parsing() -> Iterator[dict[str, Any]]:
    language = Language()
    start, shortest = language.graph(Context()), 0.0
    for clauses in (10, 40, 160):
        tokens = ["two", "ports"] * clauses
        once = partial(parse, start, tokens, language.words)
        runs = repeat(once, timer=time.process_time, number=20)
        shortest = shortest or min(runs)
        yield {"words": len(tokens), "time against the first": round(min(runs) / shortest, 1)}
