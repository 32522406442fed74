"""A download that goes on from where it broke off, and names what stops it.

huggingface_hub would not serve: it discards a part when it gives up, and Vosk is not on the hub.
"""

import math
import re
import ssl
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import requests
import truststore
import urllib3

_CHUNK = 1 << 16
_PATIENCE = 30
"""Seconds without a new byte, after which no further try is begun."""
_LONGEST_WAIT = 60
"""Seconds. A server that asks for more is left alone, since the player is waiting."""
_AGAIN = "try again, which goes on from here"
_LOG_IN = f"log in to the network in a browser and {_AGAIN}"


class DownloadError(Exception):
    """The message is the cause and, after a semicolon, the remedy."""

    def __init__(self, cause: str, remedy: str, wait: float = math.inf) -> None:
        super().__init__(f"{cause}; {remedy}")
        self.wait = wait
        """The fewest seconds after which another try may do better."""


class _Anonymous(requests.Session):
    """Sends no login from ~/.netrc, which may hold the player's token for the hub."""

    def __init__(self) -> None:
        super().__init__()
        self.auth = self._login_in_address

    @staticmethod
    def _login_in_address(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.prepare_auth(None)
        return request

    def rebuild_auth(
        self, prepared_request: requests.PreparedRequest, response: requests.Response
    ) -> None:
        if self.should_strip_auth(response.url, prepared_request.url):  # type: ignore[no-untyped-call]
            prepared_request.headers.pop("Authorization", None)


def download(url: str, size: int, path: Path, progress: Callable[[int, int], None]) -> None:
    """Make the file `size` bytes long. What is in it, or arrives before an error, stays in it."""
    truststore.inject_into_ssl()
    path.touch()
    at_first, last_growth = path.stat().st_size, time.monotonic()
    while (done := path.stat().st_size) < size:
        try:
            _request_rest(url, size, path, progress)
            failure = DownloadError("the server sends nothing", _AGAIN, wait=0)
        except DownloadError as error:
            failure = error
        # urllib3 and its SOCKS support raise a ValueError for an address that they cannot use.
        except (requests.RequestException, ValueError) as error:
            failure = _explain(error, url, has_begun=done > at_first)
        if path.stat().st_size > done:
            last_growth = time.monotonic()
            continue
        idle = time.monotonic() - last_growth
        if idle > _PATIENCE or failure.wait > _LONGEST_WAIT:
            raise failure
        time.sleep(max(failure.wait, idle, 1))


def _request_rest(url: str, size: int, path: Path, progress: Callable[[int, int], None]) -> None:
    done = path.stat().st_size
    headers = {"Range": f"bytes={done}-", "Accept-Encoding": "identity"}
    with (
        _Anonymous() as session,
        session.get(url, headers=headers, stream=True, timeout=(15, 300)) as response,
        path.open("ab") as file,
    ):
        if not response.ok:
            raise _refusal(response)
        position, stated_size = _extent(response)
        another_file = DownloadError("another file came, perhaps a login page", _LOG_IN)
        if position > done or stated_size not in (size, None):
            raise another_file
        try:
            for chunk in response.iter_content(_CHUNK):
                # A server may ignore the range, and send again what is here already.
                file.write(chunk[max(done - position, 0) :])
                position += len(chunk)
                if position > size:
                    break
                progress(max(position, done), size)
        finally:
            # What states no size shows only by its length that it is the file.
            is_another = position > size or (stated_size is None and position != size)
            if is_another:
                file.truncate(done)
        if is_another:
            raise another_file


def _extent(response: requests.Response) -> tuple[int, int | None]:
    """Where in its file the body starts, and that file's size if it is stated."""
    if part := re.fullmatch(r"bytes (\d+)-\d+/(\d+|\*)", response.headers.get("Content-Range", "")):
        return int(part[1]), None if part[2] == "*" else int(part[2])
    length = response.headers.get("Content-Length", "")
    return 0, int(length) if length.isdecimal() else None


def _refusal(response: requests.Response) -> DownloadError:
    status = response.status_code
    code = f"(HTTP {status})"
    if status == HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
        return DownloadError(f"the network wants a login {code}", _LOG_IN)
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return DownloadError(f"the proxy wants a login {code}", "put it in the proxy's address")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        remedy = "update ktane-voice, or correct HF_ENDPOINT if you set it"
        return DownloadError(f"the file is not there {code}", remedy)
    is_busy = status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    if not is_busy and status < HTTPStatus.INTERNAL_SERVER_ERROR:
        return DownloadError(f"access is refused {code}", f"use another network and {_AGAIN}")
    try:
        wait = urllib3.Retry().get_retry_after(response.raw) or 0
    except urllib3.exceptions.InvalidHeader:
        wait = 0
    minutes = math.ceil(wait / 60) if wait > _LONGEST_WAIT else "a few"
    state = "busy" if is_busy else "out of order"
    return DownloadError(
        f"the server is {state} {code}", f"wait {minutes} minutes and {_AGAIN}", wait
    )


def _explain(error: Exception, url: str, has_begun: bool) -> DownloadError:
    """A connection that was never there is not waited for: the player may well be offline."""
    origin: BaseException | None = error
    while origin and not isinstance(origin, ssl.SSLCertVerificationError):
        origin = origin.__context__
    if origin:
        return DownloadError(
            "this computer does not trust the certificate that came",
            "check its clock, log in if the network asks, or install your proxy's certificate",
        )
    if isinstance(error, requests.TooManyRedirects):
        return DownloadError("the redirects go round in a loop, as a login page's may", _LOG_IN)
    if isinstance(error, ValueError):
        return DownloadError(
            "its address or the proxy's cannot be used",
            "start HF_ENDPOINT with https://, and HTTPS_PROXY or ALL_PROXY with http:// or "
            "socks5h://",
        )
    if has_begun or isinstance(error, requests.exceptions.ChunkedEncodingError):
        return DownloadError("the connection broke", f"check the network and {_AGAIN}", wait=0)
    if isinstance(error, requests.ReadTimeout):
        return DownloadError("the server does not answer", f"wait a few minutes and {_AGAIN}")
    if requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url)):
        return DownloadError(
            "there is no connection through the proxy",
            "check that it runs, and its address and login in HTTPS_PROXY, ALL_PROXY or the "
            "system's settings",
        )
    return DownloadError("there is no connection", f"connect to the internet and {_AGAIN}")
