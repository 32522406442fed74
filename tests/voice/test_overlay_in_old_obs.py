"""OBS 30 and older have Chromium 103, and the tests' browser is far newer.

So the page may use only what is listed here. Before adding to a list, look up that 103 has it.
"""

import re
from importlib.resources import files

import pytest

USES = {
    "selectors": (
        "css",
        r"(?<=\S):(?=[a-z])([a-z-]+)|\s:([a-z-]+)",
        "after before empty first-letter is last-child not only-of-type root",
    ),
    "at-rules and nesting": ("css", r"(@[a-z-]+|&)|\{[^}]*(\{)", ""),
    "properties": (
        "css",
        r"(?m)^ +(-?[a-z][a-z-]*):\s",
        """-webkit-box-orient -webkit-line-clamp align-items background border
        border-bottom-width border-left-width border-radius border-right-width border-top
        border-top-width bottom box-shadow box-sizing clip-path color content
        counter-increment counter-reset display flex flex-basis flex-direction flex-grow
        flex-wrap font font-family font-size font-style font-weight gap height inset
        justify-content left letter-spacing line-height margin margin-bottom margin-left
        margin-right margin-top max-width min-height min-width opacity outline outline-offset
        overflow overflow-wrap padding padding-block padding-bottom padding-top place-content
        position right text-align text-shadow text-transform top transform transform-origin
        white-space width z-index""",
    ),
    "functions": (
        "css",
        r"(?<![:\w-])([a-z][a-z-]*)\(",
        """calc counter max polygon radial-gradient repeating-linear-gradient rgb rotate scale
        var""",
    ),
    "units": ("css", r"(?<![#\w])\d[\d.]*([a-z]+)", "deg em px rem vh"),
    "keywords": (
        "css",
        r"(?m)^ +[a-z-]+: ([a-z][a-z -]*);",
        """absolute anywhere auto border-box bottom center column currentcolor fixed flex grid
        group hidden inherit inline-block italic left max-content none normal nowrap relative
        right row start top transparent uppercase vertical wrap""",
    ),
    "methods": (
        "js",
        r"\.(\w+)\(",
        """add append at createElement every filter find flat forEach get getElementById includes
        join keys map max min parse querySelector repeat replaceChildren setProperty slice
        split test toLowerCase toggle""",
    ),
    "classes": (
        "js",
        r"new (\w+)|\b([A-Z][a-z]\w+)[.(]",
        "Boolean Math Number Object URLSearchParams WebSocket",
    ),
    "flags of patterns": ("js", r"\$/([a-z]+)", "u"),
    "selectors in scripts": ("js", r"(?<![\w`]):([a-z-]+)", "empty not scope"),
}


def used(kind):
    suffix, pattern, _ = USES[kind]
    text = files("voice.display.overlay").joinpath(f"overlay.{suffix}").read_text("utf-8")
    code = re.sub(r"(?s)/\*.*?\*/|(?m:^ *//[^\n]*)", "", text)
    return {word for match in re.finditer(pattern, code) for word in match[match.lastindex].split()}


@pytest.mark.parametrize("kind", USES)
def test_the_page_uses_nothing_newer_than_chromium_103(kind):
    assert used(kind) - set(USES[kind][2].split()) == set()
