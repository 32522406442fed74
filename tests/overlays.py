"""Boards for the tests of the overlay's server and of its page."""

from dataclasses import replace
from urllib.parse import urlsplit

from grammar.api.picture import Panel, Tile
from grammar.dialogue.board import Board

PATIENCE_SECONDS = 60
PATHS = ["/", "/overlay.css", "/overlay.js", "/state", "/events"]


def panel(name, *rows):
    """`_` is a tile not yet read, and `7?` a doubtful one."""
    return Panel(
        name,
        tuple(
            tuple(Tile(cell.strip("_?"), cell.endswith("?")) for cell in row.split())
            for row in rows
        ),
    )


EDGEWORK = (panel("serial", "K T 4 N E 3"), panel("batteries", "3"), panel("ports", "_"))
READING = Board(
    listening=True,
    edgework=EDGEWORK,
    module="Some Module",
    panels=(panel("dials", "1 *", "25? _"), panel("screen", "-3625")),
    question="Row two?",
)
PRESSES = replace(READING, question="", answer=("3311", "3233", "1131", "1111"), group=1)
WORD = replace(PRESSES, answer=("BRI", "DLE"))


def port_of(overlay):
    return urlsplit(overlay.url).port
