"""Measurements of the real `play`, on a virtual sound card."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
import psutil

from benchmarks.accuracy import Row
from benchmarks.engines import BASELINE
from benchmarks.rig.browser import chromium_page
from benchmarks.rig.virtual_card import Card, Play, wait_for
from benchmarks.rig.voices import say
from benchmarks.speech import Speech
from benchmarks.trials import module_trials
from grammar.expert import expert
from grammar.rehearsal import Player, edgework_lines
from models.sound import RATE, Floats, silence

_MEGABYTE = 1e6
_ENDINGS = {"bare values": "", "a sentence": "okay and the last row is"}


class Stage:
    """A running game, and a player who types all of a module but its last row."""

    def __init__(
        self, card: Card, speech: Speech, seed: int, *flags: str, engine: str = "parakeet"
    ) -> None:
        self.card, self.speech, self.random = card, speech, Random(seed)
        self.play = _launched(card, engine, *flags)
        if engine == "parakeet":
            self.play.with_both_ears()
        self.microphone, self.speaker = card.tap("mic"), card.tap("spk")
        self.trials = module_trials(speech, expert().language, 10_000, False, seed)
        self.wait_for_quiet(1.0)

    def voice(self, speaker: str, text: str) -> Floats:
        audio = self.speech.splice(speaker, text, self.random)
        return np.asarray((audio * (0.07 / audio.std())).clip(-1, 1), np.float32)

    def wait_for_quiet(self, seconds: float) -> None:
        time.sleep(seconds)
        wait_for(lambda: not self.speaker or time.monotonic() - self.speaker[-1] > seconds)

    def set_up(self, player: Player) -> str:
        """Returns the row that is left to say."""
        *rows, last = player.rows()
        self.play.type("new bomb", *edgework_lines(player.casing), player.opener, *rows)
        return last

    def delay(self, lead_in: str = "") -> float | None:
        """Seconds from the last word to the answer's first sound, if the answer was right."""
        player, speaker = next(self.trials)
        audio = self.voice(speaker, self.set_up(player))
        if lead_in:
            audio = np.concatenate([say(lead_in) * (audio.std() / say(lead_in).std()), audio])
        self.wait_for_quiet(0.4)
        self.speaker.clear()
        self.microphone.clear()
        self.card.speak(np.concatenate([audio, silence(0.1)]))
        wait_for(lambda: self.speaker and self.speaker[-1] > self.microphone[-1] + 0.15, 5)
        sounds = [at for at in self.speaker if at > self.microphone[-1]]
        right = self.play.texts("answer")[-1:] == player.answers
        return sounds[0] - self.microphone[-1] if right and sounds else None


def _launched(card: Card, engine: str, *flags: str) -> Play:
    if engine == BASELINE:
        return Play(card, "--engine", "whisper", *flags, module="benchmarks.baseline")
    return Play(card, "--engine", engine, *flags)


def _processes(play: Play) -> list[psutil.Process]:
    main = psutil.Process(play.process.pid)
    return [main, *main.children(recursive=True)]


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / _MEGABYTE


def delays(speech: Speech, engines: Sequence[str], count: int, seed: int) -> Iterator[Row]:
    for (after, lead_in), engine in product(_ENDINGS.items(), engines):
        if lead_in and engine == BASELINE:
            continue
        with closing(Card()) as card:
            stage = Stage(card, speech, seed, engine=engine)
            measured = [delay for _ in range(count) if (delay := stage.delay(lead_in))]
        middle, slow = np.percentile(measured or [np.nan], (50, 95)).round(3)
        figures = {"answers": len(measured), "median s": middle, "95th s": slow}
        yield {"after": after, "engine": engine, **figures}


def resources(speech: Speech, engines: Sequence[str], seed: int) -> Iterator[Row]:
    for echo, engine in product((False, True), (name for name in engines if name != BASELINE)):
        with closing(Card()) as card:
            if echo:
                card.add_echo(milliseconds=120, decibels=-10)
            labels = {"through": "speakers" if echo else "a headset", "engine": engine}
            yield labels | _resources(card, speech, engine, seed)


def _resources(card: Card, speech: Speech, engine: str, seed: int) -> Row:
    launch = median(_launch_seconds(card, engine) for _ in range(5))
    stage = Stage(card, speech, seed, engine=engine)
    for _ in range(4):
        stage.delay()
    card.speak(stage.voice(next(stage.trials)[1], "one zero " * 12))
    stage.play.type("new bomb")
    stage.wait_for_quiet(1.0)
    # A tap makes the server wake every program a hundred times a second.
    card.close_taps()
    time.sleep(3)
    processes = _processes(stage.play)
    room = np.random.default_rng(seed).normal(0, 1e-3, 30 * RATE).astype(np.float32)
    started, used = time.monotonic(), -sum(sum(each.cpu_times()[:2]) for each in processes)
    card.speak(room)
    used += sum(sum(each.cpu_times()[:2]) for each in processes)
    return {
        "launch to listening s": round(launch, 2),
        "idle CPU %": round(100 * used / (time.monotonic() - started), 1),
        "peak MB, with its workers": round(sum(peak_megabytes(p.pid) for p in processes)),
    }


def _launch_seconds(card: Card, engine: str) -> float:
    started = time.monotonic()
    play = _launched(card, engine)
    seconds = time.monotonic() - started
    play.interrupt()
    return seconds


def talking_over(speech: Speech, count: int, seed: int) -> Iterator[Row]:
    for echo in (True, False):
        with closing(Card()) as card:
            if echo:
                card.add_echo(milliseconds=120, decibels=-10)
            stage = Stage(card, speech, seed)
            phantoms = sum(_phantoms(stage) for _ in range(20)) if echo else "-"
            understood = sum(_understood_over_speech(stage) for _ in range(count))
        yield {
            "speaker heard by microphone": "120 ms later, 10 dB down" if echo else "no",
            "phantom inputs in 20 answers": phantoms,
            "understood over its speech": f"{understood} of {count}",
        }


def _phantoms(stage: Stage) -> int:
    stage.play.type(stage.set_up(next(stage.trials)[0]))
    before = len(stage.play.texts("heard"))
    stage.wait_for_quiet(1.2)
    return len(stage.play.texts("heard")) - before


def _understood_over_speech(stage: Stage) -> bool:
    player, speaker = next(stage.trials)
    audio = stage.voice(speaker, stage.set_up(player))
    stage.speaker.clear()
    stage.play.type("read back")
    wait_for(lambda: len(stage.speaker) > 10)
    time.sleep(stage.random.uniform(0.2, 1.5))
    before = len(stage.play.texts("answer"))
    stage.card.speak(np.concatenate([audio, silence(1.2)]))
    return stage.play.texts("answer")[before:] == player.answers


def soak(speech: Speech, minutes: float, seed: int) -> Iterator[Row]:
    """A module every few seconds with the overlay open, summed up in thirds."""
    with closing(Card()) as card:
        stage = Stage(card, speech, seed, "--overlay-port", "0")
        stage.play.noticed("overlay is at")
        (url,) = (line.split()[-1] for line in stage.play.notices if "overlay is at" in line)
        with chromium_page(width=1920, height=1080) as page:
            page.goto(url)
            for third in range(1, 4):
                deadline, measured = time.monotonic() + minutes * 20, []
                while time.monotonic() < deadline:
                    measured.append(stage.delay())
                    stage.wait_for_quiet(0.8)
                processes = _processes(stage.play)
                yield {
                    "minute": round(minutes * third / 3),
                    "modules": len(measured),
                    "MB": round(sum(each.memory_info().rss for each in processes) / _MEGABYTE, 1),
                    "threads": sum(each.num_threads() for each in processes),
                    "median delay s": round(median(filter(None, measured)), 3),
                    "overlay": page.locator("#status").inner_text().lower(),
                }
