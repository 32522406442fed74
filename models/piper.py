"""Piper's ljspeech voice on onnxruntime: phonemes in, samples out, the same each time."""

from itertools import pairwise
from math import ceil
from pathlib import Path

import numpy as np
import onnxruntime
import soxr

from models.sound import RATE, Floats

_OWN_RATE = 22_050
_FRAME = 256
_DURATIONS = "/Ceil_output_0"
"""The tensor that holds each symbol's count of frames."""
_SOUNDS = "/Mul_7_output_0"
"""The one that describes each frame, from which the vocoder makes its samples."""
_PARTS = {
    "planner": (["input", "input_lengths", "scales"], [_SOUNDS, _DURATIONS]),
    "vocoder": ([_SOUNDS], ["output"]),
}
"""The inputs and the outputs of each."""
_FRAMES_AT_ONCE = 64
"""The vocoder needs about 0.3 MB for each."""
_REACH = 11
"""How many frames on either side bear on a sample."""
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
    """In two parts, so that the vocoder can work on a little at a time."""
    import onnx
    from onnx.utils import Extractor

    model = onnx.load_model_from_string(download.read_bytes())
    for name in (_DURATIONS, _SOUNDS):
        tensor = onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
        model.graph.value_info.append(tensor)
    folder.mkdir()
    for part, ends in _PARTS.items():
        options = _options()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(folder / f"{part}.onnx")
        # With its weights in a file of their own, it loads in a third of the time and memory.
        options.add_session_config_entry(
            "session.optimized_model_external_initializers_file_name", f"{part}.bin"
        )
        extracted = Extractor(model).extract_model(*ends)
        onnxruntime.InferenceSession(extracted.SerializeToString(), options)


class Piper:
    def __init__(self, folder: Path) -> None:
        self._planner, self._vocoder = (
            onnxruntime.InferenceSession(str(folder / f"{part}.onnx"), _options())
            for part in _PARTS
        )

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
        sounds, durations = self._planner.run(None, inputs)
        starts = np.cumsum([0, *durations.ravel()]).astype(int)[::2]
        # Each cut falls in the frames of a mark and the space after it.
        opening, closing = len(before) - 1, 1 + len(before + phonemes)
        is_cut_short = len(after) > 1
        first = starts[opening] if before else 0
        frames = self._voiced(
            sounds, first, starts[closing + 2] if is_cut_short else sounds.shape[-1]
        )

        def quietest(mark: int) -> int:
            start, stop = starts[mark] - first, starts[mark + 2] - first
            return int(start + np.square(frames[start:stop]).sum(axis=1).argmin())

        start = quietest(opening) if before else 0
        stop = quietest(closing) + 1 if is_cut_short else len(frames)
        return np.asarray(soxr.resample(frames[start:stop].ravel(), _OWN_RATE, RATE), np.float32)

    def _voiced(self, sounds: Floats, first: int, last: int) -> Floats:
        """The samples of these frames, a row for each."""
        count = ceil((last - first) / _FRAMES_AT_ONCE)
        parts = []
        for start, stop in pairwise(np.linspace(first, last, count + 1, dtype=int)):
            lead = min(_REACH, start)
            (audio,) = self._vocoder.run(None, {_SOUNDS: sounds[..., start - lead : stop + _REACH]})
            parts.append(audio.reshape(-1, _FRAME)[lead : lead + stop - start])
        return np.concatenate(parts)


def _options() -> onnxruntime.SessionOptions:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The game needs the other cores, and an arena would keep the longest phrase's memory.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    return options
