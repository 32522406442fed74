"""A private PulseAudio server as a sound card, and the real `play` running on it. Linux only."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import psutil

from models.sound import RATE, Floats
from models.store import models_folder

_ALSA = """
pcm.vmic { type pulse; device "mic.monitor"; hint.description "virtual mic" }
pcm.vspk { type pulse; device "spk"; hint.description "virtual speaker" }
pcm.default { type asym; playback.pcm "vspk"; capture.pcm "vmic" }
"""
_RAW = ("--raw", f"--rate={RATE}", "--channels=1", "--format=float32le")
_AUDIBLE = 0.01


def wait_for(condition: Callable[[], object], seconds: float = 40.0) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Card:
    def __init__(self) -> None:
        # Not pytest's folder, whose path can be too long for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="card"))
        (self.folder / "asound.conf").write_text(_ALSA, encoding="ascii")
        self.env = os.environ | {
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "PULSE_SERVER": f"unix:{self.folder}/pulse.sock",
            "ALSA_CONFIG_PATH": str(self.folder / "asound.conf"),
            "KTANE_VOICE_MODELS": str(models_folder()),
            "KTANE_VOICE_HOME": str(self.folder / "home"),
        }
        self._children: list[subprocess.Popen[Any]] = []
        self._taps: list[subprocess.Popen[Any]] = []
        self.start()

    def start(self) -> None:
        socket = self.folder / "pulse.sock"
        socket.unlink(missing_ok=True)
        flags = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        module = f"module-native-protocol-unix socket={socket} auth-anonymous=1"
        command = ["pulseaudio", *flags.split(), "--realtime=no", "-L", module]
        self.server = self.spawn(command, stderr=subprocess.DEVNULL)
        wait_for(socket.exists)
        self._plug("spk")
        self.plug_microphone()

    def save(self, **settings: object) -> None:
        home = Path(self.env["KTANE_VOICE_HOME"])
        home.mkdir(exist_ok=True)
        (home / "settings.json").write_text(json.dumps(settings), "utf-8")

    def plug_microphone(self) -> None:
        self._microphone = self._plug("mic")

    def unplug_microphone(self) -> None:
        self._control("unload-module", self._microphone)

    def make_stereo(self) -> None:
        self.unplug_microphone()
        self._microphone = self._plug("mic", channels=2)

    def playing(self) -> list[int]:
        """The streams that are open for output. A reopened one has a new number."""
        streams = json.loads(self._control("--format=json", "list", "sink-inputs"))
        return [each["index"] for each in streams]

    def add_echo(self, milliseconds: int, decibels: int) -> None:
        """Feed the speaker back into the microphone."""
        route = ("source=spk.monitor", "sink=mic", f"latency_msec={milliseconds}")
        module = self._control("load-module", "module-loopback", *route)
        inputs = json.loads(self._control("--format=json", "list", "sink-inputs"))
        (index,) = (each["index"] for each in inputs if str(each["owner_module"]) == module)
        self._control("set-sink-input-volume", str(index), f"{10 ** (decibels / 20):.4f}")

    def speak(self, audio: Floats) -> None:
        command = ["pacat", "-d", "mic", "--latency-msec=60", *_RAW, f"--channels={audio.ndim}"]
        samples = audio.astype("<f4").tobytes()
        subprocess.run(command, input=samples, env=self.env, check=True, timeout=120)

    def speak_in_turn(self, audio: Floats) -> None:
        """After the reply: until the first one is over, a row that is like it may pass for echo."""
        start, speaker = time.monotonic(), self.tap("spk")
        wait_for(lambda: time.monotonic() - max([start, *speaker[-1:]]) > 2)
        self.speak(audio)

    def tap(self, sink: str) -> list[float]:
        """A list that fills with the times at which the sink was audible."""
        command = ["parec", "-d", f"{sink}.monitor", "--latency-msec=10", *_RAW]
        self._taps.append(self.spawn(command, stdout=subprocess.PIPE))
        source, times = self._taps[-1].stdout, list[float]()

        def listen() -> None:
            while source and len(block := source.read(4 * RATE // 100)) == 4 * RATE // 100:
                if np.abs(np.frombuffer(block, "<f4")).max() > _AUDIBLE:
                    times.append(time.monotonic())

        threading.Thread(target=listen, daemon=True).start()
        return times

    def close_taps(self) -> None:
        for tap in self._taps:
            tap.kill()

    def spawn(self, command: Sequence[str], **options: Any) -> subprocess.Popen[Any]:
        self._children.append(subprocess.Popen(command, env=self.env, **options))
        return self._children[-1]

    def close(self) -> None:
        for child in reversed(self._children):
            child.kill()
            child.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _plug(self, name: str, channels: int = 1) -> str:
        sink = (f"sink_name={name}", "rate=48000", f"channels={channels}", "norewinds=1")
        described = f"sink_properties=device.description={name}"
        return self._control("load-module", "module-null-sink", *sink, described)

    def _control(self, *words: str) -> str:
        return subprocess.check_output(["pactl", *words], env=self.env, text=True).strip()


class Play:
    """`ktane-voice play --json`, once it has said its first words."""

    def __init__(
        self, card: Card, *flags: str, module: str = "voice", program: Sequence[str] = ()
    ) -> None:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*(program or (sys.executable, "-m", module)), "play", "--json", *flags]
        root = Path(__file__).parents[2]
        self.process = card.spawn(command, encoding="utf-8", cwd=root, process_group=0, **pipes)
        self.events: list[dict[str, str]] = []
        self.notices: list[str] = []
        _collect(self.process.stdout, lambda line: self.events.append(json.loads(line)))
        _collect(self.process.stderr, self.notices.append)
        if not wait_for(lambda: self.events or self.process.poll() is not None) or not self.events:
            raise RuntimeError(f"play did not start: {self.notices}")

    def texts(self, event: str) -> list[str]:
        key = "answer" if event == "answer" else "text"
        return [each[key] for each in self.events if each["event"] == event]

    def noticed(self, words: str) -> bool:
        return wait_for(lambda: any(words in notice for notice in self.notices))

    def with_both_ears(self) -> "Play":
        if not self.noticed("Both ears"):
            raise RuntimeError(f"the large ear did not join: {self.notices}")
        return self

    def type(self, *lines: str) -> None:
        before = len(self.texts("heard"))
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        if not wait_for(lambda: len(self.texts("heard")) >= before + len(lines)):
            raise RuntimeError(f"play did not take {lines}: {self.events[-5:]} {self.notices}")

    def interrupt(self) -> int:
        """As Ctrl-C does, to the whole group."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(30)


def _collect(stream: TextIO | Any, take: Callable[[str], None]) -> None:
    def read() -> None:
        for line in stream:
            take(line)

    threading.Thread(target=read, daemon=True).start()
