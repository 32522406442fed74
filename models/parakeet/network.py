"""Running Parakeet: from audio to the log-probability of each word piece, every 80 ms."""

from math import ceil
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from models.mel import HOP, mel_power
from models.parakeet.pieces import SAMPLES_PER_FRAME
from models.sound import Floats

GRAPH = "graph.onnx"
WIDTH = 1024
_WINDOW = np.pad(np.hanning(400), 56).astype(np.float32)


class Network:
    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # The game needs the other cores, and an arena would keep the longest line's memory.
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(str(folder / GRAPH), options)

    def __call__(self, audio: Floats) -> Floats:
        mel = _log_mel(audio)
        frames = np.arange(ceil(len(mel) * HOP / SAMPLES_PER_FRAME), dtype=np.int64)
        inputs = {
            "mel": mel[np.newaxis, np.newaxis],
            "distances": _waves(np.arange(1 - len(frames), len(frames))),
            "apart": (frames[:, np.newaxis] - frames + frames[-1])[np.newaxis],
        }
        return np.asarray(self._session.run(None, inputs)[0])


def _log_mel(audio: Floats) -> Floats:
    """With the peak pinned, so that the microphone's gain cannot matter."""
    audio = audio * np.float32(0.5 / np.abs(audio).max(initial=1e-9))
    audio = np.concatenate([audio[:1], audio[1:] - np.float32(0.97) * audio[:-1]])
    log = np.log(mel_power(np.pad(audio, len(_WINDOW) // 2), _WINDOW) + 2**-24).T
    spread = log.std(axis=0, ddof=1) + 1e-5
    return np.ascontiguousarray((log - log.mean(axis=0)) / spread, np.float32)


def _waves(distances: NDArray[np.int64]) -> Floats:
    """How the model is told of each distance between two frames."""
    angles = np.outer(distances, 10_000 ** -(np.arange(0, WIDTH, 2) / WIDTH))
    return np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(-1, WIDTH).astype(np.float32)
