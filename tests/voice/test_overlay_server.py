import json
import socket
import threading
import tracemalloc
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from grammar.api.picture import COLOURS, Panel, Tile
from grammar.dialogue.board import Board
from tests.browser import chromium_page
from tests.pictures import SCENES, board_after, tiles_of
from voice.display.overlay import Overlay
from voice.display.overlay.server import LONGEST_HEARD

PATIENCE_SECONDS = 60
PATHS = ["/", "/overlay.css", "/overlay.js", "/state", "/events"]

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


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


@pytest.fixture
def overlay():
    with closing(Overlay(0)) as overlay:
        yield overlay


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as page:
        yield page.context.browser


@pytest.fixture
def page(browser):
    with closing(browser.new_page(viewport={"width": 1280, "height": 720})) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


def port_of(overlay):
    return urlsplit(overlay.url).port


@contextmanager
def request(overlay, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", port_of(overlay), PATIENCE_SECONDS)) as connection:
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            yield response


def state_of(overlay):
    with request(overlay, "/state") as response:
        return json.load(response)


def next_event(stream):
    line = stream.readline()
    assert stream.readline() == b"\n"
    return json.loads(line.removeprefix(b"data: "))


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
    with request(overlay, "/events") as stream:
        assert next_event(stream) == state_of(overlay)
        overlay.show(PRESSES, "next", True)
        event = next_event(stream)
    assert (event["heard"], event["understood"], event["board"]["group"]) == ("next", True, 1)


@pytest.mark.parametrize("heard", ["one\n\ndata: two\r", "café \u2028 💣", "\udcff\x00"])
def test_any_text_arrives_whole(overlay, heard):
    overlay.show(READING, heard, True)
    with request(overlay, "/events") as stream:
        assert next_event(stream)["heard"] == heard


def test_the_words_of_ignored_talk_are_never_served(overlay):
    overlay.show(READING, "my address is", False)
    with request(overlay, "/events") as stream:
        assert next_event(stream) == state_of(overlay)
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
    for path in PATHS:
        with request(overlay, path, Host=host.format(port=port_of(overlay))) as response:
            assert response.status == 403


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
def test_it_is_read_only(overlay, method):
    for path in [*PATHS, "/elsewhere"]:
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
    with request(overlay, "/events") as stream:
        next_event(stream)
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
    with closing(Overlay(0)) as overlay, request(overlay, "/events"):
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
    with request(overlay, "/events") as stream:
        flood(overlay)
        overlay.show(READING, "latest", True)
        missed = list(iter(lambda: next_event(stream)["heard"], "latest"))
    assert len(missed) < 100


def test_the_page_draws_whatever_the_board_holds(overlay, page):
    page.goto(overlay.url)
    overlay.show(READING, "one star", True)
    expect(page.locator("#status")).to_have_text("Listening")
    expect(page.locator("#module")).to_have_text("Some Module")
    expect(page.locator("#heard")).to_have_text("one star")
    expect(page.locator("#edgework .tile")).to_have_text([*"KT4NE33", ""])
    expect(page.locator("#panels .tile")).to_have_text(["1", "*", "25", "", "-3625"])
    expect(page.locator(".doubtful")).to_have_text("25")
    expect(page.locator("#question")).to_have_text("Row two?")
    expect(page.locator("#answer")).to_be_hidden()

    overlay.show(replace(PRESSES, listening=False), "hello chat", False)
    expect(page.locator("#status")).to_have_text("Stopped")
    expect(page.locator("#answer .group")).to_have_text(list(PRESSES.answer))
    expect(page.locator(".lit")).to_have_text("3233")
    expect(page.locator("#heard")).to_have_text("other talk")
    expect(page.locator("#question")).to_be_hidden()


def test_doubt_is_marked_by_more_than_colour(overlay, page):
    overlay.show(READING, "", True)
    page.goto(overlay.url)
    badge = page.locator(".doubtful").evaluate("tile => getComputedStyle(tile, '::after').content")
    assert badge == '"?"'


@pytest.mark.parametrize(
    ("corner", "is_low", "is_right"),
    [
        ("", False, False),
        ("middle of it", False, False),
        ("top-right", False, True),
        ("bottom-left", True, False),
        ("bottom-right", True, True),
    ],
)
def test_the_page_is_transparent_and_keeps_to_its_corner(overlay, page, corner, is_low, is_right):
    overlay.show(WORD, "x" * 1000, True)
    page.goto(f"{overlay.url}?corner={corner}")
    expect(page.locator("#answer.word")).to_have_text("BRIDLE")
    for tag in ("html", "body"):
        expect(page.locator(tag)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    card = page.locator("#card").bounding_box()
    assert card["width"] < 1280 / 3 and card["height"] < 720 * 2 / 3
    assert card["x"] == pytest.approx(1280 - 14 - card["width"] if is_right else 14, abs=1)
    assert card["y"] == pytest.approx(720 - 14 - card["height"] if is_low else 14, abs=1)


def test_every_module_is_drawn_whole_within_the_card(overlay, page):
    page.goto(overlay.url)
    for key, lines in SCENES.items():
        board = board_after(*lines)
        overlay.show(board, key, True)
        expect(page.locator("#heard")).to_have_text(key)
        tiles = tiles_of(board)
        assert page.locator("#panels .text").all_text_contents() == [t.text for t in tiles]
        assert page.locator(".mark").all_text_contents() == [t.mark for t in tiles if t.mark]
        assert page.locator(".group").all_text_contents() == list(board.answer)
        assert page.locator("#card").evaluate("card => card.scrollWidth <= card.clientWidth"), key
        assert page.locator("#card").bounding_box()["height"] < 720 - 2 * 14, key


def test_each_colour_is_painted_differently(overlay, page):
    tiles = (Tile(colour, colours=(colour,)) for colour in COLOURS)
    overlay.show(replace(READING, panels=(Panel.of("paints", tiles),)), "", True)
    page.goto(overlay.url)
    expect(page.locator(".painted")).to_have_text(list(COLOURS))
    paints = page.locator(".painted").evaluate_all(
        "faces => faces.map((face) => getComputedStyle(face).backgroundImage)"
    )
    assert len(set(paints) - {"none"}) == len(COLOURS)


def test_the_compact_form_keeps_the_question_the_answer_and_the_score(overlay, page):
    board = replace(PRESSES, question="Next?", strikes=2, done=("One", "Two"), unfinished=("Six",))
    overlay.show(board, "one star", True)
    page.goto(overlay.url)
    expect(page.locator("#progress .chip")).to_have_text(
        ["✕✕ 2 strikes", "✓ 2 done", "One", "Two", "Six: unfinished"]
    )
    full = page.locator("#card").bounding_box()
    page.goto(f"{overlay.url}?layout=compact")
    for selector in ("#module", "#question", "#answer", ".strikes", ".count"):
        expect(page.locator(selector)).to_be_visible()
    compact = page.locator("#card").bounding_box()
    assert compact["width"] * compact["height"] < full["width"] * full["height"] / 2


def test_markup_stays_text_and_no_request_leaves_the_origin(overlay, page):
    markup = "<script>document.title = 'run'</script><img src=/picture>"
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    board = Board(True, (), markup, (Panel(markup, ((Tile(markup),),)),), markup, (markup,))
    overlay.show(board, markup, True)
    page.goto(overlay.url)
    for selector in ("#heard", "#module", "#panels h2", ".tile", "#question", "#answer"):
        expect(page.locator(selector)).to_have_text(markup)
    expect(page.locator("body script, img")).to_have_count(0)
    assert page.title() == "ktane-voice"
    assert set(requested) == {overlay.url + path[1:] for path in PATHS if path != "/state"}


@pytest.mark.parametrize(
    ("scale", "factor"), [("1.5", 1.5), ("0.5", 0.5), ("99", 4), ("-1", 1), ("big", 1), ("", 1)]
)
def test_scale(overlay, page, scale, factor):
    page.goto(f"{overlay.url}?scale={scale}")
    expect(page.locator("html")).to_have_css("font-size", f"{14 * factor:g}px")


def test_a_hidden_answer_is_nowhere_on_the_page(overlay, page):
    overlay.show(READING, "one star", True)
    page.goto(f"{overlay.url}?answer=hide")
    expect(page.locator("#heard")).to_have_text("one star")
    overlay.show(WORD, "so it is BRIDLE", True)
    expect(page.locator("#answer")).to_have_text("Answer hidden")
    assert not any(group in page.content() for group in WORD.answer)
    overlay.show(board_after(*SCENES["maze"]), "", True)
    expect(page.locator(".room")).to_have_count(36)
    expect(page.locator(".mark, .marked")).to_have_count(0)


def test_the_page_is_current_after_a_reload_and_a_restart(overlay, page):
    overlay.show(WORD, "next", True)
    page.goto(overlay.url)
    page.reload()
    expect(page.locator(".lit")).to_have_text("DLE")

    with page.expect_event("requestfailed", lambda failed: "REFUSED" in failed.failure):
        overlay.close()
    expect(page.locator("#card")).to_have_text("Offline")

    with closing(Overlay(port_of(overlay))) as restarted:
        restarted.show(PRESSES, "", True)
        expect(page.locator(".lit")).to_have_text("3233")
