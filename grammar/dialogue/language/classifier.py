"""A fitted table: for each feature of a line, what it adds to each label's score."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("moves.tsv")
"""`python -m fitting` writes it."""
Features = Mapping[str, float]


class Classifier:
    def __init__(self, text: str) -> None:
        rows = (line.partition("\t") for line in text.splitlines())
        # A game meets few of the rows, so each is read when it is first needed.
        self._rows = {feature: weights for feature, _, weights in rows}
        self._weights = cache(self._read)

    def scores(self, features: Features) -> defaultdict[str, float]:
        scores = defaultdict[str, float](float)
        for feature, size in features.items():
            for label, weight in self._weights(feature) if feature in self._rows else ():
                scores[label] += weight * size
        return scores

    def _read(self, feature: str) -> list[tuple[str, float]]:
        fields = self._rows[feature].split()
        return list(zip(fields[::2], map(float, fields[1::2]), strict=True))


@cache
def fitted() -> Classifier:
    return Classifier(TABLE.read_text(encoding="utf-8"))
