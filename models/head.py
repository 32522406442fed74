"""The phone head: from the encoder's features to the log-probability of each phone."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from models import weights
from models.sound import Floats

BLANK = 0
PHONES = (
    "-",
    *"""AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW
    V W Y Z ZH""".split(),
)
KERNEL = 5
DILATIONS = (1, 2, 1)


def phone_numbers(phones: Iterable[str]) -> tuple[int, ...]:
    return tuple(PHONES.index(phone.rstrip("012")) for phone in phones)


class PhoneHead:
    def __init__(self, path: Path = weights.WEIGHTS_FILE) -> None:
        self._weights = weights.read("head", path)

    def __call__(self, features: Floats) -> Floats:
        hidden = np.maximum(self._linear("entry", features), 0)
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
