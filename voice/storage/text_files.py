"""Reading text as people really save it."""

from pathlib import Path

import charset_normalizer

from voice.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, megabytes: int) -> str:
    limit = megabytes * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}); check the path.") from error
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {megabytes} MB; use a smaller file.")
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if text is None or "\0" in str(text):
        raise InputError(f"{path} is damaged or is not text; save it again as UTF-8.")
    return str(text)
