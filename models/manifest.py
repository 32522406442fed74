"""A folder of recorded speech, listed in its manifest.tsv."""

import csv
from dataclasses import dataclass
from pathlib import Path

from models.sound import RATE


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
