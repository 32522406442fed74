"""Skewed Slots."""

from itertools import pairwise

from solver.edgework import Edgework
from solver.ruling import Ruling

REELS = 3
Digits = tuple[int, ...]
_REPLACED = {2: 5, 7: 0}
_NEXT_FIBONACCI = {**dict(pairwise((2, 3, 5, 8, 13, 21, 34, 55, 89))), 1: 1}


def solution(shown: Digits, edgework: Edgework) -> Ruling[Digits]:
    skewed = [_skewed(digit, edgework) for digit in shown]
    rules = zip((_first, _second, _third), skewed, strict=True)
    digits = tuple(rule(number, shown, edgework) % 10 for rule, number in rules)
    steps = ", ".join(f"{'minus ' * (number < 0)}{abs(number)}" for number in skewed)
    return Ruling(digits, f"the shared rules give {steps}; then each slot has its own")


def _skewed(digit: int, edgework: Edgework) -> int:
    number = _REPLACED.get(digit, digit) + edgework.lit_count - edgework.unlit_count
    if number % 3 == 0:
        return number + 4
    if number > 7:
        return number * 2
    if number < 3 and number % 2 == 0:
        return number // 2
    if edgework.has_port("rca") or edgework.has_port("ps"):
        return number
    return digit + edgework.batteries


def _first(number: int, shown: Digits, edgework: Edgework) -> int:
    if number > 5 and number % 2 == 0:
        return number // 2
    if number > 1 and all(number % factor for factor in range(2, number)):
        return number + edgework.last_digit
    if edgework.has_port("parallel"):
        return -number
    return number if shown[1] % 2 else number - 2


def _second(number: int, shown: Digits, edgework: Edgework) -> int:
    if edgework.has_unlit("BOB"):
        return number
    if number == 0:
        return shown[0]
    if number in _NEXT_FIBONACCI:
        return number + _NEXT_FIBONACCI[number]
    return number + 4 if number >= 7 else number * 3


def _third(number: int, shown: Digits, edgework: Edgework) -> int:
    if edgework.has_port("serial"):
        return number + max(edgework.digits)
    if shown[2] in shown[:2]:
        return number
    return shown[2].bit_count() if number >= 5 else number + 1
