"""Reading text as people really save it."""

from math import inf
from pathlib import Path

import charset_normalizer

from voice.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MOST_MESS = 0.5


def read_text(path: Path, megabytes: int) -> str:
    return decode(read_bytes(path, megabytes), str(path))


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(megabytes * 1_000_000 + 1), megabytes, str(path))
    except OSError as error:
        raise unreadable(str(path), error) from error


def within_limit(data: bytes, megabytes: int, name: str) -> bytes:
    if len(data) > megabytes * 1_000_000:
        raise InputError(f"{name} is over the limit of {megabytes} MB; use a smaller file.")
    return data


def unreadable(name: str, error: OSError) -> InputError:
    remedy = (
        "check that you may open it and its folder"
        if isinstance(error, PermissionError)
        else "check the path"
    )
    return InputError(f"Cannot read {name} ({error.strerror}); {remedy}.")


def decode(data: bytes, name: str) -> str:
    text = as_text(data)
    if text is None:
        line = data.partition(b"\0")[0].count(b"\n") + 1
        where = f" (line {line} has a zero byte)" if b"\0" in data else ""
        raise InputError(f"{name} is damaged or is not text{where}; save it again as UTF-8.")
    return text


def as_text(data: bytes) -> str | None:
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)
    # Rare words, such as a device's Chinese name, count as a mess even where the encoding is sure.
    certain = [match for match in matches if match.bom or match.encoding == "utf_8"]
    texts = map(str, [*certain, *(match for match in matches if match.chaos < _MOST_MESS)])
    return next((text for text in texts if "\0" not in text), None)
