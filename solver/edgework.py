"""What is on the bomb's casing."""

import re
from dataclasses import dataclass

SERIAL_LENGTH = 6


class PuzzleError(ValueError):
    """The input cannot be on a real bomb. The message gives the cause and the remedy."""


@dataclass(frozen=True)
class Edgework:
    serial: str
    batteries: int
    indicators: int
    ports: int

    def __post_init__(self) -> None:
        check_serial(self.serial)
        for name in ("batteries", "indicators", "ports"):
            if getattr(self, name) < 0:
                raise PuzzleError(f"The number of {name} is negative; give 0 or more.")


def check_serial(serial: str) -> None:
    if not re.fullmatch(f"[A-Z0-9]{{{SERIAL_LENGTH}}}", serial):
        raise PuzzleError(
            f"The serial {serial!r} is not six letters and digits; give it like KT4NE3."
        )
    if serial.isalpha():
        raise PuzzleError(f"The serial {serial} has no digit; read it again from the casing.")


def last_digit(serial: str) -> int:
    check_serial(serial)
    return int(next(character for character in reversed(serial) if character.isdigit()))
