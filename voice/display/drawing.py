"""The board as lines of styled text. They lose nothing where there is no colour."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from grammar.api.picture import Panel, Tile
from grammar.dialogue.reply.board import Board

Text = list[tuple[str, str]]
"""One line, as pieces of style and text, the way prompt_toolkit takes them."""

_PAINTS = {
    "red": "bg:#d70000 #ffffff",
    "blue": "bg:#005fff #ffffff",
    "yellow": "bg:#ffd700 #000000",
    "white": "bg:#ffffff #000000",
    "black": "bg:#000000 #ffffff",
    "green": "bg:#00d75f #000000",
    "orange": "bg:#ff8700 #000000",
    "purple": "bg:#8700d7 #ffffff",
    "magenta": "bg:#ff5fff #000000",
    "cyan": "bg:#00d7ff #000000",
}
_ANSWER, _DOUBT, _STRIKE = "bold ansigreen", "bold ansiyellow", "bold ansired"
_LONGEST_RULE = 60
_WIRE_LENGTH = 16


def draw(board: Board, width: int) -> list[Text]:
    stage = f", stage {board.stage}" if board.stage else ""
    edgework = (f"{p.name} {''.join(map(_label, p.rows[0]))}" for p in board.edgework)
    return [
        [("", "─" * min(width, _LONGEST_RULE))],
        *_headed(
            "STRIKES",
            _words(f"{'X ' * min(board.strikes, 5)}{board.strikes or ''}", _STRIKE),
            width,
        ),
        *_headed("DONE", _words(_counted(board.done)), width),
        *_headed("UNFINISHED", _words(_counted(board.unfinished)), width),
        *_headed("EDGEWORK", _words(", ".join((*edgework, *board.facts))), width),
        *_flowed(_words(board.module + stage, "bold"), width),
        *_side_by_side([_panel(panel) for panel in board.panels], width),
        *_headed("ANSWER", _answer(board), width),
        *_headed("WAITING FOR", _words(board.question, "bold"), width),
    ]


def _counted(titles: Iterable[str]) -> str:
    """Each once, or a big bomb would fill the screen."""
    return ", ".join(f"{title} ({n})" if n > 1 else title for title, n in Counter(titles).items())


def _length(text: Text) -> int:
    return sum(len(piece) for _, piece in text)


def _padded(text: Text, width: int) -> Text:
    return [*text, ("", " " * (width - _length(text)))]


def _words(words: str, style: str = "") -> list[Text]:
    return [[(style, word)] for word in words.split()]


def _flowed(words: Iterable[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for word in words:
        if lines and _length(lines[-1]) + _length(word) < width:
            lines[-1] += [("", " "), *word]
        else:
            lines.append([("", "  " * bool(lines)), *word])
    return lines


def _headed(heading: str, words: list[Text], width: int) -> list[Text]:
    return _flowed([[("", f"{heading} ")], *words], width) if words else []


def _answer(board: Board) -> list[Text]:
    has_phrases = any(" " in group for group in board.answer)
    words: list[Text] = []
    for at, group in enumerate(board.answer):
        is_lit = at == board.group and len(board.answer) > 1
        group = f"[{group}]" if is_lit else group
        group += "," * (has_phrases and at + 1 < len(board.answer))
        style = f"{_ANSWER} reverse" if is_lit else _ANSWER
        words += [[(_PAINTS.get(word, style), word)] for word in group.split()]
    return words


def _side_by_side(blocks: Sequence[list[Text]], width: int) -> list[Text]:
    shelves: list[list[Text]] = []
    for block in blocks:
        taken = max(map(_length, shelves[-1])) + 3 if shelves else width
        if taken + max(map(_length, block)) > width:
            shelves.append(block)
        else:
            pairs = zip_longest(shelves[-1], block, fillvalue=Text())
            shelves[-1] = [_padded(left, taken) + right for left, right in pairs]
    return [line for shelf in shelves for line in shelf]


def _panel(panel: Panel) -> list[Text]:
    is_map = panel.rows[0][0].form == "room"
    return [[("", panel.name)], *(_map if is_map else _table)(panel.rows)]


def _table(rows: Sequence[Sequence[Tile]]) -> list[Text]:
    lines = [cells for row in rows for cells in _row(row) if any(map(_length, cells))]
    widths = [max(map(_length, column)) for column in zip_longest(*lines, fillvalue=Text())]
    return [
        [
            piece
            for cell, width in zip(cells, widths, strict=False)
            for piece in _padded(cell, width + 1)
        ]
        for cells in lines
    ]


def _row(tiles: Sequence[Tile]) -> list[list[Text]]:
    """The tiles' faces, and below them their captions and any marks that have no room beside."""
    beside = [_mark(tile) if tile.form != "upright" else [] for tile in tiles]
    return [
        [_face(tile) + mark for tile, mark in zip(tiles, beside, strict=True)],
        [[("", f" {tile.caption} " * bool(tile.caption))] for tile in tiles],
        [_mark(tile) if tile.form == "upright" else [] for tile in tiles],
    ]


def _mark(tile: Tile) -> Text:
    return [("", " "), (f"{_ANSWER} reverse", f"<{tile.mark.upper()}>")] if tile.mark else []


def _label(tile: Tile) -> str:
    return (tile.text or ("" if tile.form == "bare" else ".")) + "?" * tile.doubtful


def _face(tile: Tile) -> Text:
    label = _label(tile).replace(" and ", "/")
    faces = {"wire": f" {label} ".center(_WIRE_LENGTH, "═"), "lamp": f"({label})"}
    face = faces.get(tile.form, f" {label} ")
    styles = [_PAINTS[colour] for colour in tile.colours] or [_DOUBT * tile.doubtful]
    size, count = len(face), len(styles)
    return [
        (style, face[size * at // count : size * (at + 1) // count])
        for at, style in enumerate(styles)
    ]


def _map(rows: Sequence[Sequence[Tile]]) -> list[Text]:
    def walls(row: Sequence[Tile], side: str) -> Text:
        return [("", "".join("+---" if side in tile.walls else "+   " for tile in row) + "+")]

    def rooms(row: Sequence[Tile]) -> Text:
        line = [("", "|" if "left" in row[0].walls else " ")]
        for tile in row:
            paint = _PAINTS[tile.colours[0]] if tile.colours else ""
            first, second = (paint, tile.text), (_ANSWER, tile.mark)
            inside = [(_DOUBT, "?" if tile.doubtful else " "), first, second]
            line += [*_padded(inside, 3), ("", "|" if "right" in tile.walls else " ")]
        return line

    return [
        walls(rows[0], "up"),
        *(line for row in rows for line in (rooms(row), walls(row, "down"))),
    ]
