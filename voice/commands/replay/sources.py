"""Opening a file, a pipe or `-` as a transcript or as audio."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from voice.errors import InputError
from voice.storage.text_files import as_text, decode, unreadable, within_limit
from voice.storage.transcripts import MEGABYTES, Transcript, parse_transcript

if TYPE_CHECKING:
    from voice.audio.files import AudioFile

_TEXT_SUFFIXES = ".txt .srt .vtt".split()
_AUDIO_SUFFIXES = ".wav .flac .ogg .oga .opus .mp3 .aif .aiff .m4a .mp4 .mov .mkv .webm".split()
_HEAD = 4096
_PIPED_MEGABYTES = 500


def open_source(path: Path, track: int, cleanup: ExitStack) -> "Transcript | AudioFile":
    is_stdin = str(path) == "-"
    name = "Standard input" if is_stdin else str(path)
    if not is_stdin and path.is_dir():
        raise InputError(f"{path} is a folder; replay a recording by itself.")
    try:
        # A pipe can be opened and read only once.
        with open(0 if is_stdin else path, "rb", closefd=not is_stdin) as file:
            head = file.read(_HEAD)
            if _is_text(head, path.suffix.lower()):
                data = within_limit(head + file.read(MEGABYTES * 1_000_000), MEGABYTES, name)
                return parse_transcript(decode(data, name), name)
            if is_stdin or not path.is_file():
                path = _spool(head, file, name, cleanup)
    except OSError as error:
        raise unreadable(name, error) from error
    from voice.audio.files import AudioFile

    return AudioFile(path, track, name)


def _is_text(head: bytes, suffix: str) -> bool:
    if suffix in _TEXT_SUFFIXES + _AUDIO_SUFFIXES:
        return suffix in _TEXT_SUFFIXES
    # The head may end inside a character.
    return any(as_text(head[: _HEAD - cut]) is not None for cut in range(4))


def _spool(block: bytes, pipe: BinaryIO, name: str, cleanup: ExitStack) -> Path:
    """An MP4 has its index at the end, so it cannot be played as it arrives."""
    path = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "piped"
    with path.open("wb") as file:
        while block:
            if file.tell() + len(block) > _PIPED_MEGABYTES * 1_000_000:
                raise InputError(
                    f"{name} is over the limit of {_PIPED_MEGABYTES} MB for a pipe; name a file."
                )
            file.write(block)
            block = pipe.read(1 << 20)
    return path
