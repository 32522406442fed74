"""What is on the bomb's casing, and every fact that rules derive from it."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

SERIAL_LENGTH = 6
Port = Literal["parallel", "serial", "dvi", "ps", "rj", "rca"]
PORTS: tuple[Port, ...] = get_args(Port)


class PuzzleError(ValueError):
    """The input cannot be on a real bomb. The message gives the cause and the remedy."""


@dataclass(frozen=True)
class Edgework:
    """In play, the player is asked for what a rule reads here, if its result hangs on that.

    So a rule reads the narrowest fact that will do, and only when it needs it.
    """

    serial: str
    batteries: int = 0
    holders: int = 0
    lit: tuple[str, ...] = ()
    unlit: tuple[str, ...] = ()
    plates: tuple[tuple[str, ...], ...] = ()
    """Only for the facts below, since players seldom say which port is on which plate."""
    two_factor: tuple[int, ...] = ()
    modules: int = 11
    """With the needy ones."""
    solved: int = 0
    minutes: int = 5
    """On the timer at the start."""
    strikes: int = 0

    def character(self, at: int) -> str:
        """Of the serial, from 0."""
        return self.serial[at]

    @property
    def digits(self) -> tuple[int, ...]:
        return tuple(int(each) for each in self.serial if each.isdigit())

    @property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, self.serial))

    @property
    def first_letter(self) -> str:
        """Empty if the serial has none."""
        return self.letters[:1]

    @property
    def last_digit(self) -> int:
        return last_digit(self.serial)

    @property
    def is_odd(self) -> bool:
        return self.last_digit % 2 == 1

    @property
    def has_vowel(self) -> bool:
        return not set(self.serial).isdisjoint("AEIOU")

    @property
    def aa_batteries(self) -> int:
        return 2 * (self.batteries - self.holders)

    @property
    def d_batteries(self) -> int:
        return 2 * self.holders - self.batteries

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.lit, *self.unlit)

    @property
    def indicators(self) -> int:
        return len(self.labels)

    @property
    def lit_count(self) -> int:
        return len(self.lit)

    @property
    def unlit_count(self) -> int:
        return len(self.unlit)

    def has_lit(self, label: str) -> bool:
        return label in self.lit

    def has_unlit(self, label: str) -> bool:
        return label in self.unlit

    def has_indicator(self, label: str) -> bool:
        return label in self.labels

    @property
    def port_names(self) -> tuple[str, ...]:
        """With duplicates."""
        return tuple(port for plate in self.plates for port in plate)

    @property
    def ports(self) -> int:
        return len(self.port_names)

    def has_port(self, name: Port) -> bool:
        return name in self.port_names

    def port_count(self, name: Port) -> int:
        return self.port_names.count(name)

    @property
    def port_kinds(self) -> int:
        return len(set(self.port_names))

    @property
    def has_duplicate_ports(self) -> bool:
        return self.ports > 1 and self.port_kinds < self.ports

    @property
    def plate_count(self) -> int:
        return len(self.plates)


@dataclass(frozen=True)
class Totals:
    """The serial, and how many there are of each kind of widget."""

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
