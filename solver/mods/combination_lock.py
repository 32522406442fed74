"""Combination Lock."""

from solver.edgework import Edgework
from solver.ruling import Ruling

_DIAL = 20


def combination(edgework: Edgework) -> Ruling[tuple[int, int, int]]:
    if codes := edgework.two_factor:
        first = sum(code % 10 for code in codes) + edgework.batteries
        second = sum(int(str(code)[0]) for code in codes) + edgework.solved
        reason = "the code's last digit plus batteries; its first digit plus solves"
    else:
        first = edgework.last_digit + edgework.batteries
        second = edgework.modules + edgework.solved
        first += edgework.solved
        reason = "the last digit plus solves plus batteries; modules plus solves"
    numbers = (first % _DIAL, second % _DIAL, (first + second) % _DIAL)
    return Ruling(numbers, f"{reason}; then their sum")
