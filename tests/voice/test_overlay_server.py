import json
import socket
import threading
import tracemalloc
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection

import pytest

from tests.overlays import (
    HANDSHAKE,
    PATHS,
    PATIENCE_SECONDS,
    PRESSES,
    READING,
    port_of,
    states_from,
)
from voice.display.overlay import Overlay
from voice.display.overlay.server import LONGEST_HEARD


@contextmanager
def request(overlay, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", port_of(overlay), PATIENCE_SECONDS)) as connection:
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            yield response


def state_of(overlay):
    with request(overlay, "/state") as response:
        return json.load(response)


def flood(overlay):
    """Far more than a socket's buffers hold, with a turn for the server after each state."""
    for number in range(150):
        overlay.show(replace(READING, question="?" * 200_000), str(number), True)
        assert state_of(overlay)["heard"] == str(number)


def test_there_is_a_state_before_the_first_is_shown(overlay):
    assert overlay.url == f"http://127.0.0.1:{port_of(overlay)}/"
    assert state_of(overlay)["board"]["listening"] is False


def test_events_begin_with_the_present_state(overlay):
    overlay.show(READING, "old", True)
    overlay.show(READING, "present", True)
    with states_from(overlay.url) as stream:
        assert next(stream) == state_of(overlay)
        overlay.show(PRESSES, "next", True)
        event = next(stream)
    assert (event["heard"], event["understood"], event["board"]["group"]) == ("next", True, 1)


@pytest.mark.parametrize("heard", ["one\n\ndata: two\r", "café \u2028 💣", "\udcff\x00"])
def test_any_text_arrives_whole(overlay, heard):
    overlay.show(READING, heard, True)
    with states_from(overlay.url) as stream:
        assert next(stream)["heard"] == heard


def test_the_words_of_ignored_talk_are_never_served(overlay):
    overlay.show(READING, "my address is", False)
    with states_from(overlay.url) as stream:
        assert next(stream) == state_of(overlay)
    assert (state_of(overlay)["heard"], state_of(overlay)["understood"]) == ("", False)


def test_a_long_utterance_is_cut(overlay):
    overlay.show(READING, "la " * 100_000, True)
    assert len(state_of(overlay)["heard"]) == LONGEST_HEARD


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "LocalHost"])
def test_local_names_are_served_under_a_strict_policy(overlay, name, method):
    for path in PATHS:
        with request(overlay, path, method, Host=f"{name}:{port_of(overlay)}") as response:
            assert response.status == 200
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    "host", ["other.test:{port}", "localhost.other.test:{port}", "localhost", "127.0.0.1:1", ""]
)
def test_foreign_hosts_are_refused(overlay, host):
    host = host.format(port=port_of(overlay))
    for path in [*PATHS, "/events"]:
        with request(overlay, path, Host=host, Origin=f"http://{host}", **HANDSHAKE) as response:
            assert response.status == 403


@pytest.mark.parametrize(
    "origin", ["http://other.test:{port}", "http://127.0.0.1:1", "http://127.0.0.1", "null", ""]
)
def test_other_sites_are_refused_the_stream(overlay, origin):
    origin = origin.format(port=port_of(overlay))
    with request(overlay, "/events", Origin=origin, **HANDSHAKE) as response:
        assert response.status == 403


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
def test_it_is_read_only(overlay, method):
    for path in [*PATHS, "/events", "/elsewhere"]:
        with request(overlay, path, method) as response:
            assert response.status == 405


@pytest.mark.parametrize("path", ["/server.py", "/../cli.py", "/overlay.js/"])
def test_no_other_file_is_served(overlay, path):
    with request(overlay, path) as response:
        assert response.status == 404


def test_a_malformed_request_does_no_harm(overlay):
    with socket.create_connection(("127.0.0.1", port_of(overlay)), PATIENCE_SECONDS) as client:
        client.sendall(b"hello there\r\n\r\n")
        assert b" 400 " in client.recv(100)
    assert state_of(overlay)


def test_a_port_in_use_is_an_error(overlay):
    with pytest.raises(OSError):
        Overlay(port_of(overlay))
    assert state_of(overlay)


def test_the_port_is_free_at_once_after_closing_on_a_client(overlay):
    with states_from(overlay.url) as stream:
        next(stream)
        overlay.close()
        with closing(Overlay(port_of(overlay))) as restarted:
            assert state_of(restarted)


def test_closing_ends_the_thread_and_later_calls_are_harmless():
    threads = set(threading.enumerate())
    overlay = Overlay(0)
    overlay.close()
    overlay.show(READING, "late", True)
    overlay.close()
    assert set(threading.enumerate()) <= threads


def test_a_client_that_never_reads_costs_no_memory_and_cannot_hold_up_closing():
    threads = set(threading.enumerate())
    with closing(Overlay(0)) as overlay, states_from(overlay.url):
        tracemalloc.start()
        try:
            flood(overlay)
            held_bytes, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        overlay.close()
        assert set(threading.enumerate()) <= threads
    assert held_bytes < 5_000_000


def test_a_slow_client_skips_to_the_latest_state(overlay):
    with states_from(overlay.url) as stream:
        flood(overlay)
        overlay.show(READING, "latest", True)
        missed = list(iter(lambda: next(stream)["heard"], "latest"))
    assert len(missed) < 100
