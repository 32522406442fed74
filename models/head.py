"""The phone head: from the encoder's features to the log-probability of each phone."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from models.sound import Floats

BLANK = 0
PHONES = (
    "-",
    *"""AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW
    V W Y Z ZH""".split(),
)
HEAD_FILE = Path(__file__).with_name("phone_head.npz")
KERNEL = 5
DILATIONS = (1, 2, 1)


def phone_numbers(phones: Iterable[str]) -> tuple[int, ...]:
    return tuple(PHONES.index(phone.rstrip("012")) for phone in phones)


class PhoneHead:
    """The numpy twin of models.training.fit.Network."""

    def __init__(self, path: Path = HEAD_FILE) -> None:
        with np.load(path) as stored:
            self.words = frozenset(map(str, stored["words"]))
            self._weights = {
                name: stored[name].astype(np.float32) for name in stored.files if name != "words"
            }

    def __call__(self, features: Floats) -> Floats:
        weights = self._weights
        hidden = np.maximum(self._linear("entry", (features - weights["mean"]) / weights["std"]), 0)
        frames = len(hidden)
        for index, dilation in enumerate(DILATIONS):
            reach = dilation * (KERNEL // 2)
            padded = np.pad(hidden, ((reach, reach), (0, 0)))
            taps = [padded[tap * dilation :][:frames] for tap in range(KERNEL)]
            hidden = hidden + np.maximum(self._linear(f"block{index}", np.hstack(taps)), 0)
        scores = self._linear("exit", hidden)
        scores -= scores.max(axis=1, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)), np.float32)

    def _linear(self, name: str, values: Floats) -> Floats:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return np.asarray(values @ weight + bias)
