"""The overlay's page, in a real browser."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from benchmarks.rig.browser import chromium_page
from grammar.api.picture import COLOURS, Panel, Tile
from grammar.dialogue.reply.board import Board
from tests.overlays import PATHS, PATIENCE_SECONDS, PRESSES, READING, WORD, port_of
from tests.pictures import SCENES, board_after, tiles_of
from voice.display.overlay import Overlay

expect.set_options(timeout=PATIENCE_SECONDS * 1000)
HD, FULL_HD = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
at_both_sizes = pytest.mark.parametrize("screen", [HD, FULL_HD], ids=["720p", "1080p"])


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as page:
        yield page.context.browser


@pytest.fixture
def page(browser):
    with closing(browser.new_page(viewport=HD)) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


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


@at_both_sizes
def test_every_module_is_drawn_whole_within_the_card(overlay, page, screen):
    page.set_viewport_size(screen)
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
        expect(page.locator("body")).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")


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
        ["✕✕ 2 strikes", "✓ 2 done", "One,", "Two", "Six: unfinished"]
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


def gaps_around_the_card(page):
    box, screen = page.locator("#card").bounding_box(), page.viewport_size
    return {
        "top": box["y"],
        "left": box["x"],
        "bottom": screen["height"] - box["y"] - box["height"],
        "right": screen["width"] - box["x"] - box["width"],
    }


@at_both_sizes
@pytest.mark.parametrize("corner", ["top-left", "top-right", "bottom-left", "bottom-right"])
def test_a_card_that_is_too_large_shrinks_to_fit_in_its_corner(overlay, page, screen, corner):
    page.set_viewport_size(screen)
    overlay.show(board_after(*SCENES["maze"]), "", True)
    for scale in (2, 4):
        page.goto(f"{overlay.url}?corner={corner}&scale={scale}")
        expect(page.locator(".room")).to_have_count(36)
        gaps = gaps_around_the_card(page)
        assert min(gaps.values()) > 0
        assert max(gaps[side] for side in ("top", "bottom", *corner.split("-"))) < 40


def test_the_fit_follows_the_board_and_the_size_of_the_source(overlay, page):
    overlay.show(board_after(*SCENES["maze"]), "", True)
    page.goto(f"{overlay.url}?scale=1.5")
    expect(page.locator(".room")).to_have_count(36)
    assert min(gaps_around_the_card(page).values()) > 0
    overlay.show(board_after(*SCENES["capacitor"]), "", True)
    expect(page.locator(".room")).to_have_count(0)
    assert page.locator("#card").bounding_box()["width"] == pytest.approx(23 * 14 * 1.5)
    page.set_viewport_size({"width": 300, "height": 720})
    expect(page.locator("#card")).to_be_in_viewport(ratio=0.999)


@at_both_sizes
def test_no_module_gives_its_hidden_answer_away(overlay, page, screen):
    page.set_viewport_size(screen)
    page.goto(f"{overlay.url}?answer=hide")
    for key, lines in SCENES.items():
        board = board_after(*lines)
        overlay.show(board, lines[-1], True)
        expect(page.locator("#module")).to_have_text(board.module)
        expect(page.locator("#answer")).to_have_text("Answer hidden")
        assert not page.locator(".mark, [class*=wall-], :is(#heard, #question):visible").count()
        assert page.locator("#panels .tile:not(.empty)").count() or not board.panels, key
        assert page.locator("#card").evaluate("card => card.scrollWidth <= card.clientWidth"), key


def test_the_longest_morse_lines_stay_within_the_card(overlay, page):
    page.goto(overlay.url)
    overlay.show(board_after("morse" + " dash" * 60), "", True)
    expect(page.locator(".tile")).to_have_count(3)
    overflows = "faces => faces.some((face) => face.scrollWidth > face.clientWidth)"
    assert not page.locator(".face").evaluate_all(overflows)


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


def test_a_copy_in_each_of_many_scenes_loads_and_follows(overlay, browser):
    overlay.show(READING, "", True)
    with closing(browser.new_context()) as shared:
        for _ in range(8):
            page = shared.new_page()
            page.goto(overlay.url)
            expect(page.locator("#status")).to_have_text("Listening")
        overlay.show(WORD, "", True)
        for page in shared.pages:
            expect(page.locator("#answer")).to_have_text("BRIDLE")


def test_the_page_loads_by_the_name_localhost_too(overlay, page):
    overlay.show(WORD, "", True)
    page.goto(f"http://localhost:{port_of(overlay)}/")
    expect(page.locator("#answer")).to_have_text("BRIDLE")


def test_another_site_in_the_same_browser_reads_nothing(overlay, page, tmp_path):
    listen = """(port) => new Promise((resolve) => {
        const events = new WebSocket(`ws://127.0.0.1:${port}/events`);
        events.onmessage = () => resolve("read");
        events.onclose = () => resolve("refused");
    })"""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    assert page.evaluate(listen, port_of(overlay)) == "refused"
    page.goto(overlay.url)
    assert page.evaluate(listen, port_of(overlay)) == "read"


def test_the_page_is_current_after_a_reload_and_a_restart(overlay, page):
    overlay.show(WORD, "next", True)
    page.goto(overlay.url)
    page.reload()
    expect(page.locator(".lit")).to_have_text("DLE")

    with page.expect_console_message(lambda message: "REFUSED" in message.text):
        overlay.close()
    expect(page.locator("#card")).to_have_text("Offline")

    with closing(Overlay(port_of(overlay))) as restarted:
        restarted.show(PRESSES, "", True)
        expect(page.locator(".lit")).to_have_text("3233")
