"""Model-written ways to give edgework: a `known` fact is settled, an `open` one not ruled out."""

import pytest

from grammar.api.facts import FACTS, FACTS_ABOUT
from tests.talk import Talk, cases


def possible(name, casing):
    kind, *about = name.split()
    fact = FACTS_ABOUT[kind](*about) if about else FACTS[kind]
    return list(map(in_any_order, fact.possible(casing)))


def in_any_order(value):
    return sorted(value) if isinstance(value, tuple | list) else value


def faults(case):
    """The name of a module ends any list."""
    casing = Talk(*case["lines"], "chess").state.notes.casing
    for name, truth in {**case.get("known", {}), **case.get("open", {})}.items():
        values = possible(name, casing)
        if values and in_any_order(truth) not in values:
            yield f"{name} is wrong: {values}"
        elif len(values) != 1 and name in case.get("known", {}):
            yield f"{name} is not settled"


@pytest.mark.parametrize("case", cases("edgework"), ids=lambda case: " / ".join(case["lines"]))
def test_what_was_said_is_known_and_no_more(case):
    assert not list(faults(case))
