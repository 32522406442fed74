import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from solver.edgework import PuzzleError, Totals
from solver.mods import karnaugh
from tests.talk import cases

WORKED = "1*010*1110101011"
EDGEWORK = Totals("KT4NE3", 3, 1, 2)


@pytest.mark.parametrize("case", cases("karnaugh"), ids=lambda case: case["serial"])
def test_cases(case):
    edgework = Totals(case["serial"], case["batteries"], case["indicators"], case["ports"])
    grid = "".join(case["grid"])
    assert karnaugh.solve(grid, edgework).trits == case["answer"]
    assert karnaugh.solve(grid, edgework, "o4").trits == case["answer_o4"]


def test_presses():
    assert karnaugh.solve(WORKED, EDGEWORK).presses == "3311323311311111"
    assert karnaugh.solve(WORKED, EDGEWORK, "o4").presses == "3311323311313333"


def test_the_manuals_examples():
    working = karnaugh.solve("1111****00001010", Totals("KT4NE3", 2, 3, 3)).working
    assert "order is 1010, ****, 0000, 1111" in working[1]
    assert "IMPLIES, IMPLIES, NOR" in working[2]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [(WORKED[1:], "15 values"), ("2" + WORKED[1:], "'2'"), ("**1*0**1*0**1**0", "different")],
)
def test_bad_grids(grid, cause):
    with pytest.raises(PuzzleError, match=cause):
        karnaugh.solve(grid, EDGEWORK)


@pytest.mark.parametrize("serial", ["KT4NE", "KT4NE33", "KT-NE3", "KTANES", "KT٤NE3"])
def test_bad_serials(serial):
    with pytest.raises(PuzzleError, match="serial"):
        Totals(serial, 1, 1, 1)


@given(st.text("0*1", min_size=16, max_size=16), st.integers(3, 9))
def test_one_more_battery_transposes_the_grid(grid, batteries):
    assume(not karnaugh.is_lookalike(grid))
    transposed = "".join(grid[column::4] for column in range(4))
    one = karnaugh.solve(grid, Totals("AB1CD2", batteries, 1, 2))
    other = karnaugh.solve(transposed, Totals("AB1CD2", batteries + 1, 1, 2))
    assert one.trits == other.trits
