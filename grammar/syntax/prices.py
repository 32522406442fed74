"""What each feature of a reading costs, in nats. `prices.tsv` holds them all, by name."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

TABLE = Path(__file__).with_suffix(".tsv")

Paid = tuple[tuple[str, float], ...]
"""Features, each with how many times it counts."""


def _column(number: int) -> dict[str, float]:
    rows = (line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines())
    return {row[0]: float(row[number]) for row in rows if row[0] and not row[0].startswith("#")}


PRIORS = _column(1)
"""Set by judgement. Fitting starts from these, and is pulled back towards them."""
PRICES = _column(2)


class Priced(float):
    """A number that knows the features in it."""

    __slots__ = ("paid",)
    paid: Paid


class Cost(Priced):
    """Adding keeps the features; other arithmetic does not."""

    __slots__ = ()

    def __add__(self, other: float) -> float:
        return _cost(float(self) + float(other), self.paid + paid_in(other)) if other else self

    def __radd__(self, other: float) -> float:
        return _cost(other + float(self), self.paid) if other else self


def _cost(nats: float, paid: Paid) -> Cost:
    cost = Cost(nats)
    cost.paid = paid
    return cost


def price(name: str, times: float = 1) -> float:
    """Raises KeyError for a name that the table lacks."""
    if not times and name in PRICES:
        return 0.0
    return _cost(PRICES[name] * times, ((name, times),))


def quoted(name: str, *more: tuple[str, float]) -> float:
    """A price, with any more features. It is for the parser, which adds too often to keep them."""
    extra = sum(PRICES[each] * times for each, times in more) if more else 0
    number = Priced(PRICES[name] + extra)
    number.paid = ((name, 1), *more)
    return number


def paid_in(cost: float) -> Paid:
    return cost.paid if isinstance(cost, Priced) else ()


def itemised(paid: Iterable[tuple[str, float]]) -> list[str]:
    """One line for each feature, the weightiest first."""
    totals = defaultdict[str, float](float)
    for name, times in paid:
        totals[name] += PRICES[name] * times
    ordered = sorted(totals.items(), key=lambda item: -abs(item[1]))
    return [f"{nats:+.1f} {name}" for name, nats in ordered]
