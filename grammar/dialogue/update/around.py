"""The rest of a line, as one of its clauses sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from grammar.words.marks import RETRACTIONS


class Around(NamedTuple):
    earlier: Sequence[object]
    later: Sequence[object]

    @property
    def is_retracted(self) -> bool:
        return any(mark in RETRACTIONS for mark in self.earlier)
