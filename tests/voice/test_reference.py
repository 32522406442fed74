"""The reference names every module, setting and keypad symbol that the product has."""

import re
from dataclasses import asdict
from pathlib import Path

from solver.base.keypad import GLYPHS
from voice.storage.settings import Settings

REFERENCE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8")


def first_column(heading):
    section = REFERENCE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    cells = re.findall(r"^\|([^|]+)", section.partition("---|\n")[2], re.MULTILINE)
    return set(re.findall(r"`(\w+)`", "".join(cells)))


def test_every_keypad_symbol_has_its_id():
    assert all(f"`{name}` {glyph}" in REFERENCE for name, glyph in GLYPHS.items())


def test_every_setting_is_explained():
    assert first_column("Settings") == set(asdict(Settings()))
