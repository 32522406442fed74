"""The weights that this project trained: the phone head, and changes to Whisper's encoder."""

import hashlib
from pathlib import Path

import numpy as np

from models.sound import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


def read(part: str, path: Path = WEIGHTS_FILE) -> dict[str, Floats]:
    """The arrays of the `head` or of the `encoder`, by name."""
    with np.load(path) as stored:
        return {
            name.removeprefix(f"{part}."): stored[name].astype(np.float32)
            for name in stored.files
            if name.startswith(f"{part}.")
        }


def trained_words() -> frozenset[str]:
    with np.load(WEIGHTS_FILE) as stored:
        return frozenset(map(str, stored["words"]))


def fingerprint() -> str:
    return hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest()[:8]
