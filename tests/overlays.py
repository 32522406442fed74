"""Boards and a client for the tests of the overlay's server and of its page."""

import json
import socket
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import replace
from http.client import parse_headers
from urllib.parse import urlsplit

from grammar.api.picture import Panel, Tile
from grammar.dialogue.reply.board import Board

PATIENCE_SECONDS = 60
PATHS = ["/", "/overlay.css", "/overlay.js", "/state"]
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": b64encode(bytes(16)).decode(),
}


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


@contextmanager
def states_from(url):
    """Each state that the page at this address is sent. Nothing is read until it is asked for."""
    address = urlsplit(url)
    headers = {"Host": address.netloc, "Origin": f"http://{address.netloc}", **HANDSHAKE}
    lines = [f"GET /events?{address.query} HTTP/1.1", *map(": ".join, headers.items()), "", ""]
    with (
        socket.create_connection((address.hostname, address.port), PATIENCE_SECONDS) as client,
        client.makefile("rb") as wire,
    ):
        client.sendall("\r\n".join(lines).encode())
        assert b" 101 " in wire.readline()
        parse_headers(wire)
        yield _messages(wire)


def _messages(wire):
    while head := wire.read(2):
        size = head[1] if head[1] < 126 else int.from_bytes(wire.read(2 if head[1] == 126 else 8))
        yield json.loads(wire.read(size))
