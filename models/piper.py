"""Piper's ljspeech voice on onnxruntime: phonemes in, samples out, the same each time."""

from pathlib import Path

import numpy as np
import onnxruntime
import soxr

from models.sound import RATE, Floats

_FILE = "voice.onnx"
_OWN_RATE = 22_050
_FRAME = 256
_DURATIONS = b"/Ceil_output_0"
"""The tensor that holds each symbol's count of frames."""
SYMBOLS = {
    symbol: number for number, symbol in enumerate("_^$ !'(),-.:;?abcdefhijklmnopqrstuvwxyz")
}
SYMBOLS |= {
    "ð": 41,
    "ŋ": 44,
    "ɑ": 51,
    "ɒ": 52,
    "ɔ": 54,
    "ə": 59,
    "ɛ": 61,
    "ɜ": 62,
    "ɡ": 66,
    "ɪ": 74,
}
SYMBOLS |= {
    "ɐ": 50,
    "ɹ": 88,
    "ʃ": 96,
    "ʊ": 100,
    "ʌ": 102,
    "ʒ": 108,
    "ˈ": 120,
    "ˌ": 121,
    "ː": 122,
    "θ": 126,
}


def convert(download: Path, folder: Path) -> None:
    """With its weights in a file of their own, it loads in a third of the time and memory."""
    folder.mkdir()
    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folder / _FILE)
    options.add_session_config_entry(
        "session.optimized_model_external_initializers_file_name", "weights.bin"
    )
    # Protocol buffers merge when they are joined, so this adds to model.graph.output.
    one_more_output = _field(7, _field(12, _field(1, _DURATIONS)))
    onnxruntime.InferenceSession(download.read_bytes() + one_more_output, options)


class Piper:
    def __init__(self, folder: Path) -> None:
        self._session = onnxruntime.InferenceSession(str(folder / _FILE), _options())

    def speak(self, before: str, phonemes: str, after: str) -> Floats:
        """Only `phonemes`, as they sound between the other two, from which commas set them off."""
        spoken = "^" + before + phonemes + after
        ids = [number for symbol in spoken for number in (SYMBOLS[symbol], SYMBOLS["_"])] + [
            SYMBOLS["$"]
        ]
        # Without its two kinds of noise, the model is deterministic.
        scales = np.array([0, 1, 0], np.float32)
        symbols, lengths = np.array([ids], np.int64), np.array([len(ids)], np.int64)
        inputs = {"input": symbols, "input_lengths": lengths, "scales": scales}
        audio, durations = self._session.run(None, inputs)
        frames = audio.reshape(-1, _FRAME)
        starts = np.cumsum([0, *durations.ravel()]).astype(int)[::2]

        def quietest(mark: int) -> int:
            """Of the frames of a mark and the space after it."""
            first, last = starts[mark], starts[mark + 2]
            return int(first + np.square(frames[first:last]).sum(axis=1).argmin())

        start = quietest(len(before) - 1) if before else 0
        stop = quietest(1 + len(before + phonemes)) + 1 if len(after) > 1 else len(frames)
        return np.asarray(soxr.resample(frames[start:stop].ravel(), _OWN_RATE, RATE), np.float32)


def _options() -> onnxruntime.SessionOptions:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The game needs the other cores, and an arena would keep the longest phrase's memory.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    return options


def _field(number: int, content: bytes) -> bytes:
    return bytes([number << 3 | 2, len(content)]) + content
