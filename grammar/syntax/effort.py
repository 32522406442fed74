"""A bound on the work that one line may cause.

Work is counted and never timed, and what a cache saves is counted all the same. So a line has the
same outcome on every machine, and again when a recording is replayed.
"""

from dataclasses import dataclass


class TooMuchWorkError(Exception):
    """The search was cut short, so nothing that it found can be trusted."""


@dataclass(eq=False)
class Effort:
    """A step is about as much work as taking one phrase one word further."""

    most: float
    spent: float = 0

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self.most:
            raise TooMuchWorkError
