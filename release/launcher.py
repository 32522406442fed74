"""What ktane-voice.exe runs: the command, with its own models, made fit for a double click."""

import ctypes
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

_OUR_PROCESSES = 2
"""The launcher and Python."""


def _run(words: list[str]) -> int:
    os.environ.setdefault("KTANE_VOICE_MODELS", str(Path(sys.executable).parents[1] / "models"))
    from voice.cli import main
    from voice.storage.settings import settings_file

    if not words and sys.stdin.isatty() and not settings_file().exists():
        print("A minute's set-up, once. Enter keeps what is in brackets, and Ctrl-C skips it all.")
        main(["check"])
    return main(words)


def _window_closes_with_us() -> bool:
    kernel32 = ctypes.windll.kernel32  # type: ignore[attr-defined, unused-ignore]
    sharing = kernel32.GetConsoleProcessList((ctypes.c_uint32 * 1)(), 1)
    return bool(sys.stdin.isatty() and sharing <= _OUR_PROCESSES)


if __name__ == "__main__":
    try:
        status = _run(sys.argv[1:])
    except Exception:  # A file is missing, so the command itself could not report it.
        traceback.print_exc()
        print("ktane-voice is incomplete; unpack the whole zip again.", file=sys.stderr)
        status = 1
    if status and _window_closes_with_us():
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    sys.exit(status)
