"""Reading text as people really save it."""

from contextlib import suppress
from pathlib import Path

import charset_normalizer

from voice.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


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
    return InputError(f"Cannot read {name} ({error.strerror}); check the path.")


def decode(data: bytes, name: str) -> str:
    text = as_text(data)
    if text is None:
        line = data.partition(b"\0")[0].count(b"\n") + 1
        where = f" (line {line} has a zero byte)" if b"\0" in data else ""
        raise InputError(f"{name} is damaged or is not text{where}; save it again as UTF-8.")
    return text


def as_text(data: bytes) -> str | None:
    # The library takes some UTF-8, such as a few rare Chinese words, for Windows-1252.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    return None if text is None or "\0" in str(text) else str(text)
