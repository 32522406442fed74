"""What a rule decides, with the reason that the player hears on asking why."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True)
class Ruling(Generic[_T]):
    """Two are equal if they decide the same, for whatever reasons."""

    result: _T
    reason: str = field(compare=False)
    """A clause to be spoken, with no capital and no full stop."""
