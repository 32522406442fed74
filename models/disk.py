"""Changing files on a disk that may be full, or watched by a virus scanner."""

import errno
from pathlib import Path

import tenacity

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@tenacity.retry(
    retry=tenacity.retry_if_exception_type(PermissionError),
    wait=tenacity.wait_exponential(multiplier=0.02),
    stop=tenacity.stop_after_attempt(8),
    reraise=True,
)
def move(source: Path, target: Path) -> None:
    """Tried for some seconds, since a scanner on Windows locks what was just written."""
    source.replace(target)


def is_full(error: OSError) -> bool:
    return error.errno in _NO_ROOM


def remedy(error: OSError) -> str:
    if is_full(error):
        return "free some space there"
    return "check that you may write there, and that no other program has it open"
