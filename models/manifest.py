"""Folders of recorded speech: a file for each clip, or many clips to a file."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from models.sound import RATE, Floats


@dataclass(frozen=True)
class Clip:
    path: Path
    words: tuple[str, ...]
    speaker: str
    original_rate: int


def read_manifest(folder: Path) -> list[Clip]:
    manifest = folder / "manifest.tsv"
    try:
        with manifest.open(encoding="utf-8-sig", newline="") as file:
            return [
                Clip(
                    folder / row["path"],
                    tuple(row["transcript"].lower().split()),
                    row["speaker"],
                    int(row.get("original_sample_rate") or RATE),
                )
                for row in csv.DictReader(file, delimiter="\t")
            ]
    except (OSError, KeyError, ValueError, AttributeError) as error:
        raise ValueError(
            f"Cannot read {manifest} ({error}); it needs the columns path, transcript and speaker."
        ) from error


@dataclass(frozen=True)
class PackedClip:
    audio: Floats
    words: tuple[str, ...]
    speaker: str
    kind: str
    """Empty if the index has no such column."""


def read_packs(folder: Path) -> list[PackedClip]:
    """The clips that index.tsv marks out in a few long 16 kHz files."""
    index = folder / "index.tsv"

    @cache
    def pack(name: str) -> Floats:
        audio, rate = soundfile.read(folder / name, dtype="float32")
        if rate != RATE or audio.ndim != 1:
            raise ValueError(f"{name} is not mono at {RATE} Hz")
        return np.asarray(audio)

    try:
        with index.open(encoding="utf-8-sig", newline="") as file:
            return [
                PackedClip(
                    pack(row["file"])[int(row["start_sample"]) : int(row["end_sample"])],
                    tuple(row["text"].lower().split()),
                    row["speaker"],
                    row.get("kind", ""),
                )
                for row in csv.DictReader(file, delimiter="\t")
            ]
    except (OSError, KeyError, ValueError, AttributeError, soundfile.SoundFileError) as error:
        raise ValueError(
            f"Cannot read {index} ({error}); it needs the columns file, start_sample, end_sample, "
            "speaker and text."
        ) from error
