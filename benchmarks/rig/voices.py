"""Synthetic voices that the recogniser was not trained on."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from grammar.words.tokens import SPELLINGS
from models.sound import Floats, silence, trimmed
from voice.audio.files import stream

_COMMANDS: dict[str, Callable[[str, str], list[str]]] = {
    "rms": lambda text, path: ["flite", "-voice", "rms", "-t", text, "-o", path],
    "m7": lambda text, path: ["espeak-ng", "-v", "en-us+m7", "-s", "150", "-w", path, text],
    "korean": lambda text, path: ["espeak-ng", "-v", "ko+f3", "-s", "130", "-w", path, text],
}
_COMMANDS["raised rms"] = _COMMANDS["rms"]
_RAISED = 1.15
HELD_OUT = ("rms", "raised rms")
_SPELLED = {word: ways[0] for word, ways in SPELLINGS.items()}
_SPELLED |= {"a": "eigh", "ac": "eigh c", "read": "reed", "rca": "r c eigh", "vga": "v g eigh"}
_SPELLED |= {"xnor": "x nor"}


@cache
def say(text: str, voice: str = "rms") -> Floats:
    spelled = re.sub(r"[^\s,]+", lambda word: _SPELLED.get(word[0], word[0]), text)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run(_COMMANDS[voice](spelled, str(path)), check=True)
        audio = trimmed(np.concatenate(list(stream(path))), 45)
    # Played faster, it has the pitch and formants of a smaller speaker.
    return np.asarray(soxr.resample(audio, _RAISED, 1)) if voice == "raised rms" else audio


def with_pauses(lines: Iterable[str], voice: str = "rms", seconds: float = 1.0) -> Floats:
    parts = (part for line in lines for part in (say(line, voice), silence(seconds)))
    return np.concatenate([silence(0.3), *parts])
