"""run.py, as far as it goes without installing anything."""

import tomllib

import pytest

import run


@pytest.mark.parametrize("minor", [10, 15])
def test_a_python_that_is_too_old_or_too_new_is_named(monkeypatch, minor):
    monkeypatch.setattr(run.sys, "version_info", (3, minor, 0))
    with pytest.raises(SystemExit, match=rf"3\.11 to 3\.14, and this is 3\.{minor};"):
        run.main([])


def test_it_takes_the_same_pythons_as_the_package():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">=3.{run.OLDEST[1]},<3.{run.NEWEST[1] + 1}"


def test_only_its_own_words_are_kept_from_the_command():
    assert run.task_for(["demo", "--seed", "1"]).module == ["voice", "demo", "--seed", "1"]
    assert run.task_for(["test", "--quick", "-x"]).module == ["pytest", "-m", "not slow", "-x"]
    with pytest.raises(SystemExit, match="package windows"):
        run.task_for(["package", "amiga"])
