"""Serves the page and the latest state, read-only, to this computer alone."""

import asyncio
import json
import logging
import socket
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from grammar.dialogue.reply.board import Board
from voice.display.overlay.spoilers import without_answer

LOOPBACK = "127.0.0.1"
LONGEST_HEARD = 300
CLOSE_SECONDS = 2.0
_LONGEST_MESSAGE_BYTES = 1024

_ASSETS = {
    "/": ("index.html", "text/html"),
    "/overlay.css": ("overlay.css", "text/css"),
    "/overlay.js": ("overlay.js", "text/javascript"),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # OBS would otherwise keep the old page after an upgrade.
    "Cache-Control": "no-store",
}

_log = logging.getLogger(__name__)
# With no handler, a malformed request would print a traceback over the player's terminal.
_log.addHandler(logging.NullHandler())


@dataclass(frozen=True)
class _Snapshot:
    board: Board
    heard: str
    understood: bool
    withheld: bool = False
    """An answer stands, but was left out."""

    def as_json(self, request: web.Request) -> str:
        """A page that hides the answer is never sent it."""
        return json.dumps(asdict(self._hidden() if request.query.get("answer") == "hide" else self))

    def _hidden(self) -> "_Snapshot":
        board = without_answer(self.board)
        if self.board.answer:  # Players say it aloud as they enter it.
            return _Snapshot(board, "", understood=True, withheld=True)
        return _Snapshot(board, self.heard, self.understood)


class Overlay:
    """Raises OSError if the port is in use. Port 0 picks a free one."""

    def __init__(self, port: int) -> None:
        self._assets = {
            path: (files("voice.display.overlay").joinpath(name).read_bytes(), content_type)
            for path, (name, content_type) in _ASSETS.items()
        }
        # This reuses the address on POSIX only, where that allows a restart but no second server.
        listener = socket.create_server((LOOPBACK, port))
        port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self._hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}
        if port == 80:  # Browsers leave the default port out.
            self._hosts |= {LOOPBACK, "localhost"}

        self._latest = _Snapshot(Board(listening=False, edgework=()), "", True)
        self._wake_pending = False
        self._outdated: set[asyncio.Event] = set()
        """A flag for each stream, not a queue: a client that lags skips to the latest state."""
        self._closing = asyncio.Event()
        # The default loop on Windows prints a traceback when a browser drops its connection.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(
            target=self._run, args=(listener,), name="overlay", daemon=True
        )
        self._thread.start()

    def show(self, board: Board, heard: str, understood: bool) -> None:
        """Replace the state. Never waits for a client, and is harmless after `close`."""
        # Talk that was not for the assistant may be private, so it never leaves this process.
        heard = heard if understood else ""
        if len(heard) > LONGEST_HEARD:
            heard = heard[: LONGEST_HEARD - 1] + "…"
        snapshot = _Snapshot(board, heard, understood)
        if snapshot == self._latest:
            return
        self._latest = snapshot
        if not self._wake_pending:
            self._wake_pending = True
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._wake_streams)

    def close(self) -> None:
        with suppress(RuntimeError):  # Closed already.
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(CLOSE_SECONDS)

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        app = web.Application(middlewares=[self._guard])
        app.add_routes([web.get(path, self._asset) for path in self._assets])
        app.add_routes([web.get("/state", self._state), web.get("/events", self._events)])
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None, logger=_log
        )
        await runner.setup()
        site = web.SockSite(runner, listener)
        await site.start()
        await self._closing.wait()
        await site.stop()
        # A polite close would wait for ever on a client that has stopped reading.
        for connection in runner.server.connections if runner.server else ():
            if connection.transport:
                connection.transport.abort()
        await runner.cleanup()

    def _wake_streams(self) -> None:
        self._wake_pending = False
        for outdated in self._outdated:
            outdated.set()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # A web site can point its own name at 127.0.0.1, but cannot choose the Host header.
        host = request.headers.get("Host", "").lower()
        # Any site may open a WebSocket to any other, but the browser names it as the Origin.
        own = f"http://{host}"
        if host not in self._hosts or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text=f"The overlay is at {self.url}")
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ("GET", "HEAD"))
        return await handler(request)

    async def _asset(self, request: web.Request) -> web.Response:
        body, content_type = self._assets[request.path]
        return web.Response(body=body, content_type=content_type, charset="utf-8")

    async def _state(self, request: web.Request) -> web.Response:
        return web.Response(text=self._latest.as_json(request), content_type="application/json")

    async def _events(self, request: web.Request) -> web.WebSocketResponse:
        """A WebSocket, since a browser keeps only six plain requests open to one server."""
        stream = web.WebSocketResponse(compress=False, max_msg_size=_LONGEST_MESSAGE_BYTES)
        await stream.prepare(request)
        sending = asyncio.create_task(self._send_states(request, stream))
        try:
            async for _ in stream:  # The page says nothing, but its goodbye must be read.
                pass
        finally:
            sending.cancel()
        return stream

    async def _send_states(self, request: web.Request, stream: web.WebSocketResponse) -> None:
        outdated = asyncio.Event()
        self._outdated.add(outdated)
        try:
            with suppress(ConnectionError):
                while True:
                    outdated.clear()
                    await stream.send_str(self._latest.as_json(request))
                    await outdated.wait()
        finally:
            self._outdated.discard(outdated)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
