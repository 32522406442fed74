"""The one process that runs pyttsx3. It renders to files, and ends when its input does.

It is run as a script and imports nothing of ours, so it starts quickly and stays small.
"""

import json
import os
import signal
import sys
from typing import Any


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The drivers print to stdout, so replies go to a private copy of it.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        import pyttsx3

        engine = pyttsx3.init()
        voices = {voice.name: voice.id for voice in engine.getProperty("voices")}
    except Exception as error:  # Each driver fails in its own way.
        print(json.dumps({"error": str(error) or type(error).__name__}), file=replies)
        return
    print(json.dumps({"voices": list(voices)}), file=replies)
    usual = engine.getProperty("voice")
    present = usual
    for line in sys.stdin:
        request: dict[str, Any] = json.loads(line)
        if (wanted := voices.get(request["voice"], usual)) != present:
            engine.setProperty("voice", present := wanted)
        engine.setProperty("rate", request["rate"])
        engine.save_to_file(request["text"], request["path"])
        if sys.platform == "linux":
            # runAndWait() also stops espeak, which at random loses the rate or the line itself.
            engine.proxy.startLoop(True)
        else:
            engine.runAndWait()
        print(json.dumps({}), file=replies)


if __name__ == "__main__":
    _serve()
