"""The weights that this project trained: the phone head, and changes to Whisper's encoder."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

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


def write(arrays: Mapping[str, Floats], path: Path) -> None:
    """At half precision. The file appears whole or not at all."""
    halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
    unfinished = path.with_suffix(".partial.npz")
    np.savez_compressed(unfinished, **halves)
    unfinished.replace(path)


def fingerprint() -> str:
    return hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest()[:8]
