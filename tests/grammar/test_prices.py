"""The table of prices, and the features that a reading collects."""

import ast
from pathlib import Path

import pytest

import grammar
from grammar.dialogue.notes.state import State
from grammar.dialogue.notes.work import Work
from grammar.syntax.prices import PRICES, TABLE, itemised, paid_in, price
from tests.talk import GRID, Talk


def _texts(node):
    """Those that an expression may come to."""
    if isinstance(node, ast.IfExp):
        return _texts(node.body) + _texts(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


@pytest.fixture(scope="module")
def nodes():
    files = Path(grammar.__file__).parent.rglob("*.py")
    return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def test_every_row_is_used(nodes):
    assert not set(PRICES) - {node.value for node in nodes if isinstance(node, ast.Constant)}


def test_every_name_has_a_row(nodes):
    asked = []
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
            ("price", "paying", "quoted")
        ):
            asked += _texts(node.args[0])
        elif isinstance(node, ast.Subscript) and ast.unparse(node.value) == "PRICES":
            asked += _texts(node.slice)
    assert asked
    assert not set(asked) - set(PRICES)


def test_no_name_has_two_rows():
    lines = TABLE.read_text(encoding="utf-8").splitlines()
    assert len([line for line in lines if line and not line.startswith("#")]) == len(PRICES)


@pytest.mark.parametrize("times", [0, 1])
def test_an_unknown_name_is_an_error(times):
    with pytest.raises(KeyError):
        price("no such feature", times)


def test_a_reading_records_what_it_pays():
    lost, pause = "a value fits nowhere", "a pause inside a row"
    work = Work(State().notes).paying(lost, 2).paying(pause, False).weighed(1 + price(pause) + 2)
    assert work.paid == ((lost, 2), (pause, 1))
    assert work.cost == pytest.approx(2 * PRICES[lost] + PRICES[pause] + 3)
    assert itemised(work.paid)[0] == f"{2 * PRICES[lost]:+.1f} {lost}"


def test_the_drafts_that_are_kept_hold_plain_numbers():
    page = Talk(*GRID[:2], "one zero", "no one one").state.notes.sheet.pages[0]
    assert not any(paid_in(d.cost) for entry in page.entries.values() for d in entry.drafts)
