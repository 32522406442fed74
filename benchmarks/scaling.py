"""How time and memory grow with the length of the input."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import av
import psutil

from benchmarks.rig.voices import say
from benchmarks.speech import QUIET, Speech
from benchmarks.trials import module_trials
from grammar.dialogue.language.language import Language
from grammar.modules.mods import yellow
from models.sound import RATE, Floats, silence

_MINUTES = (12, 120)
_SECONDS_A_MODULE = 60


def _game(speech: Speech, minutes: int, seed: int) -> Iterator[Floats]:
    """A cipher every minute. Its name is synthetic, since nobody recorded it."""
    language, random = Language([yellow.MODULE]), Random(seed)
    for player, speaker in module_trials(speech, language, minutes, False, seed):
        rows = (speech.splice(speaker, row, random) for row in player.rows())
        lines = (say("new bomb"), say(player.opener), *rows)
        spoken = [speech.staged(audio, QUIET, random, peak=0.5) for audio in lines]
        yield from spoken
        yield silence(max(_SECONDS_A_MODULE - sum(map(len, spoken)) / RATE, 1))


def _write_like_obs(path: Path, game: Iterator[Floats]) -> None:
    """AAC at 48 kHz in stereo, beside a video track that has a small frame a second."""
    with av.open(path, "w") as file:
        video = file.add_stream("mpeg4", 1)
        video.width = video.height = 64
        sound = file.add_stream("aac", 48_000, {"aac_coder": "fast"}, layout="stereo")
        assert isinstance(sound, av.AudioStream)
        samples = 0
        for audio in game:
            for second in range(samples // RATE, (samples + len(audio)) // RATE):
                picture = av.VideoFrame(64, 64, "yuv420p")
                picture.pts = second
                file.mux(video.encode(picture))
            frame = av.AudioFrame.from_ndarray(audio.astype("f4").reshape(1, -1), "flt", "mono")
            frame.rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), samples
            file.mux(sound.encode(frame))
            samples += len(audio)
        file.mux([*video.encode(None), *sound.encode(None)])


def long_replays(speech: Speech, seed: int) -> Iterator[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        for minutes in _MINUTES:
            _write_like_obs(path := Path(folder) / "game.mkv", _game(speech, minutes, seed))
            yield {"minutes of audio": minutes, **_replay(path)}


def _replay(path: Path) -> dict[str, Any]:
    """Memory is sampled, since the peak that the system reports for a child counts its parent."""
    started, peak, cpu = time.monotonic(), 0, 0.0
    command = [sys.executable, "-m", "voice", "replay", "--json", str(path)]
    with (events := path.with_suffix(".events")).open("wb") as output:
        replay = psutil.Popen(command, stdout=output)
        while replay.poll() is None:
            time.sleep(0.2)
            with suppress(psutil.NoSuchProcess):
                peak, cpu = max(peak, replay.memory_info().rss), sum(replay.cpu_times()[:2])
    return {
        "answers": events.read_bytes().count(b'"event": "answer"'),
        "seconds": round(time.monotonic() - started, 1),
        "CPU seconds": round(cpu, 1),
        "peak MB": round(peak / 1e6),
    }
