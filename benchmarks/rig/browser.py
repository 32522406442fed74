"""A page in headless Chromium, for the tests and benchmarks of the overlay."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Page, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


@contextmanager
def chromium_page(width: int = 1920, height: int = 1080) -> Iterator[Page]:
    """Playwright allows one of these at a time in a thread."""
    executable = next(filter(None, map(shutil.which, _NAMES)), None)
    if executable is None:
        raise FileNotFoundError(f"Install Chromium: none of {', '.join(_NAMES)} is on PATH.")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=executable, args=_OFFLINE)) as browser,
    ):
        yield browser.new_page(viewport={"width": width, "height": height})
