"""How long a run is, how fast it learns at each step, and where its checkpoints lie."""

from dataclasses import dataclass
from pathlib import Path

STEP_SECONDS = 16
"""Of audio, at the least."""
_MEAN_STEP_SECONDS = 17.6
_STEPS_A_CHECKPOINT = 100
_RATE = 7e-4
_WARM_UP_STEPS = 40
_DECAY_SHARE = 0.35


@dataclass(frozen=True)
class Schedule:
    """The rate is steady until its decay, so runs of any length share their early checkpoints."""

    steps: int
    folder: Path

    @classmethod
    def lasting(cls, hours: float, folder: Path) -> "Schedule":
        checkpoints = round(hours * 3600 / _MEAN_STEP_SECONDS / _STEPS_A_CHECKPOINT)
        return cls(max(checkpoints, 1) * _STEPS_A_CHECKPOINT, folder)

    def rate(self, step: int) -> float:
        """Steps count from 1."""
        decay = (self.steps + 1 - step) / (self.steps + 1 - self._last_steady_step)
        return _RATE * min(step / _WARM_UP_STEPS, 1) * min(decay, 1)

    def is_late(self, step: int) -> bool:
        return step > self._last_steady_step

    @property
    def checkpoints(self) -> dict[int, Path]:
        """The file that is written after each such step. Step 0 has the head alone trained."""
        steps = {*range(0, self.steps, _STEPS_A_CHECKPOINT), self.steps}
        return {step: self.folder / f"{self._name(step)}.pt" for step in sorted(steps)}

    @property
    def _last_steady_step(self) -> int:
        return round(self.steps * (1 - _DECAY_SHARE))

    def _name(self, step: int) -> str:
        return f"{step:06}-of-{self.steps}" if self.is_late(step) else f"{step:06}"
