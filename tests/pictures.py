"""An answered puzzle of every module, for the tests of what is drawn."""

from grammar.dialogue.reply.board import board_of
from tests.talk import Talk, cases

SCENES = cases("pictures")


def board_after(*lines):
    return board_of(Talk(*lines, ...).state)


def tiles_of(board):
    return [tile for panel in board.panels for row in panel.rows for tile in row]
