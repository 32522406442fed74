"""Emoji Math."""

import re
from typing import NamedTuple

FACES = (":)", "=(", "(:", ")=", ":(", "):", "=)", "(=", ":|", "|:")
_DIGITS = {face: digit for digit, face in enumerate(FACES)}


class Sum(NamedTuple):
    first: int
    sign: str
    second: int

    @property
    def result(self) -> int:
        return self.first + self.second if self.sign == "+" else self.first - self.second

    @property
    def display(self) -> str:
        text = f"{self.first}{self.sign}{self.second}"
        return re.sub(r"\d", lambda digit: FACES[int(digit[0])], text)


def decoded(display: str) -> Sum | None:
    """None if the module cannot show it."""
    text = re.sub(r"[^+-]{2}", lambda face: str(_DIGITS.get(face[0], "?")), display)
    found = re.fullmatch(r"([1-9]?\d)([+-])([1-9]?\d)", text)
    return Sum(int(found[1]), found[2], int(found[3])) if found else None
