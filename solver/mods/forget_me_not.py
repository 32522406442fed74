"""Forget Me Not."""

from collections.abc import Sequence

from solver.edgework import Edgework


def code(shown: Sequence[int], edgework: Edgework) -> tuple[int, ...]:
    digits: list[int] = []
    for digit in shown:
        digits.append((digit + _added(digits, edgework)) % 10)
    return tuple(digits)


def _added(earlier: Sequence[int], edgework: Edgework) -> int:
    if not earlier:
        return _first(edgework)
    if len(earlier) == 1:
        if len(edgework.digits) >= 3 and edgework.has_port("serial"):
            return 3
        return earlier[0] + (-1 if earlier[0] % 2 else 1)
    last_two = earlier[-2:]
    if 0 in last_two:
        return max(edgework.digits)
    if not any(digit % 2 for digit in last_two):
        return min((digit for digit in edgework.digits if digit % 2), default=9)
    return int(str(sum(last_two))[0])


def _first(edgework: Edgework) -> int:
    if edgework.has_unlit("CAR"):
        return 2
    if edgework.unlit_count > edgework.lit_count:
        return 7
    return edgework.last_digit if edgework.unlit_count else edgework.lit_count
