"""A file server that can go wrong, and a SOCKS proxy, both on the loopback address."""

import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = b""


class FileServer(ThreadingHTTPServer):
    """`faults` are for the next requests: a `Reply`, or after how many bytes the file breaks off.

    `always` is the fault once those are used up.
    """

    def __init__(self, data):
        super().__init__(("127.0.0.1", 0), _File)
        self.data, self.faults, self.always = data, [], None
        self.takes_ranges = self.states_size = True
        self.sent, self.requests = 0, []


class _File(BaseHTTPRequestHandler):
    def do_GET(self):
        server, size = self.server, len(self.server.data)
        server.requests.append(self.headers)
        reply = fault = server.faults.pop(0) if server.faults else server.always
        if not isinstance(fault, Reply):
            start = int(re.search(r"\d+", self.headers["Range"])[0]) if server.takes_ranges else 0
            headers = [("Content-Length", str(size - start))] if server.states_size else []
            if server.takes_ranges:
                headers.append(("Content-Range", f"bytes {start}-{size - 1}/{size}"))
            reply = Reply(206 if server.takes_ranges else 200, headers, server.data[start:][:fault])
            server.sent += len(reply.body)
        self.send_response(reply.status)
        for header in reply.headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *arguments):
        pass


class SocksProxy(ThreadingTCPServer):
    """Version 5. It passes one request on to `target`, and notes which port was asked for."""

    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Socks)
        self.target, self.ports = target, []


class _Socks(StreamRequestHandler):
    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        self.server.ports.append(int.from_bytes(self.rfile.read(10)[-2:]))
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self.server.target) as onward:
            onward.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
            while received := onward.recv(1 << 16):
                self.wfile.write(received)


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
