"""A download that goes on from where it broke off."""

from collections.abc import Callable
from pathlib import Path

import requests

_CHUNK = 1 << 16
_BREAKS = 5


class DownloadError(Exception):
    """The message is the cause, in a few words."""


def download(url: str, size: int, path: Path, progress: Callable[[int, int], None]) -> None:
    """Make the file `size` bytes long. What arrived before an error stays in it."""
    path.touch()
    for _ in range(_BREAKS):
        done = path.stat().st_size
        if done >= size:
            return
        try:
            _request_rest(url, size, path, progress)
        except requests.HTTPError as error:
            status = "error" if error.response is None else error.response.status_code
            raise DownloadError(f"HTTP {status}") from error
        except requests.RequestException as error:
            if path.stat().st_size == done:
                raise DownloadError("no connection") from error
    if path.stat().st_size < size:
        raise DownloadError("the connection keeps breaking")


def _request_rest(url: str, size: int, path: Path, progress: Callable[[int, int], None]) -> None:
    done = path.stat().st_size
    headers = {"Range": f"bytes={done}-", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=(15, 300)) as response:
        response.raise_for_status()
        # A server may ignore the range, and send it all.
        done = done if response.status_code == requests.codes.partial_content else 0
        if response.headers.get("Content-Length", str(size - done)) != str(size - done):
            raise DownloadError("another file came, perhaps a network's login page")
        with path.open("ab" if done else "wb") as file:
            for chunk in response.iter_content(_CHUNK):
                done += file.write(chunk)
                progress(done, size)
                if done > size:
                    break
