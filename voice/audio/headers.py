"""Whether a WAV or an Ogg file is whole, which FFmpeg does not tell."""

import re
from pathlib import Path

_SPAN = 1 << 16
"""More than the longest Ogg page."""
_PLACEHOLDER = 0x7FFF0000
"""From here up, a WAV's length is what a recorder writes before it knows."""
_WAV_HEADER = re.compile(rb"RIFF.{4}WAVE.*?fmt .{12}(.{4}).*?data(.{4})", re.DOTALL)
_LAST_PAGE = 4


def wav_seconds(path: Path) -> float:
    """What the header promises, or 0 if it does not say."""
    with path.open("rb") as file:
        header = _WAV_HEADER.match(file.read(4096))
    if header is None:
        return 0.0
    bytes_a_second, size = (int.from_bytes(field, "little") for field in header.groups())
    return size / bytes_a_second if bytes_a_second and size < _PLACEHOLDER else 0.0


def ogg_is_closed(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _SPAN, 0))
        tail = file.read()
    page = tail[tail.rfind(b"OggS\0") :]
    if len(page) < 27 or not page[5] & _LAST_PAGE:
        return False
    body = 27 + page[26]
    return len(page) >= body + sum(page[27:body])
