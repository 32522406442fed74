"""Audio files of any usual kind, streamed as 16 kHz mono."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from models.sound import RATE, Floats
from voice.errors import InputError

_RATES = range(4_000, 384_001)


def seconds_in(path: Path) -> float:
    with _open(path) as file:
        return float(file.frames / file.samplerate)


def stream(path: Path) -> Iterator[Floats]:
    """About a second at a time."""
    with _open(path) as file:
        resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
        try:
            while len(block := file.read(file.samplerate, dtype="float32", always_2d=True)):
                mono = np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1)
                yield resampler.resample_chunk(mono)
        except soundfile.LibsndfileError as error:
            raise InputError(f"{path} is damaged part of the way in; export it again.") from error
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _open(path: Path) -> soundfile.SoundFile:
    try:
        file = soundfile.SoundFile(path)
    except (soundfile.LibsndfileError, TypeError) as error:
        raise InputError(
            f"{path} is damaged or is not WAV, FLAC, OGG or MP3; export it again as one of those."
        ) from error
    if file.samplerate not in _RATES:
        file.close()
        raise InputError(f"{path} claims {file.samplerate} Hz; export it again at 16 to 48 kHz.")
    return file
