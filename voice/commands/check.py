"""`ktane-voice check`: a minute's guided set-up, scored on the player's own voice."""

import queue
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from math import log10

import numpy as np

from grammar.events import Heard, Line, Say
from models import catalogue, store
from models.sound import RATE, Floats
from voice.audio.echo import BLOCK, EchoGuard
from voice.audio.sound_card import SoundCard
from voice.audio.speaker import Speaker
from voice.commands import choosing
from voice.display.printing import warn
from voice.errors import Fault
from voice.game.session import Session
from voice.hearing.detector import FRAME, VoiceDetector
from voice.hearing.engines.engine import Engine
from voice.hearing.engines.loading import choose, load_engine
from voice.hearing.listener import Listener
from voice.storage.settings import Settings, save_settings, settings_file

PHRASES = (
    "serial kilo tango four november echo three",
    "three batteries one indicator two ports",
    "not karnaugh one star zero one",
    "yellow cipher page two one seventeen seven",
)
_VOICE_SAMPLE = "Cut the second. Press three one two two."
_SAMPLE = "This is how I sound. Please stay quiet while I listen for my own echo."
_CLEAR_LEAD = 2
_QUIET_PEAK = 0.02
_CLIPPED_SHARE = 0.002
_SECONDS_TO_START = 8
_SECONDS_TO_FINISH = 15

Blocks = queue.SimpleQueue[tuple[Floats, int]]


def check(settings: Settings) -> None:
    """The choices are saved before the microphone is tried, so that a fault costs none of them."""
    microphone = choosing.pick_device("input", settings.input)
    output = choosing.pick_device("output", settings.output)
    settings = replace(
        settings, input=microphone or settings.input, output=output or settings.output
    )
    settings = choosing.pick_voice(settings, _play_sample)
    kept = ("input", "output", "voice", "rate", "pace", "volume", "vosk_model")
    _save(
        **{name: getattr(settings, name) for name in kept},
        talk_key=choosing.pick_talk_key(settings.talk_key),
        manner=choosing.pick_manner(settings.manner),
        rules={**settings.rules, "karnaugh": choosing.pick_ending(settings.rules.get("karnaugh"))},
    )
    if microphone is None:
        raise Fault("There is no microphone to try; plug one in, and run `ktane-voice check`.")
    engines = _installed_engines(settings)
    takes, echo = _try_microphone(settings, has_speaker=output is not None)
    scores = {name: _score(name, engine, takes) for name, engine in engines.items()}
    for finding in _findings(np.concatenate(takes), echo):
        print(finding)
    if better := better_engine(scores, choose(settings.engine, settings.vosk_model)):
        _save(engine=better)
    elif "parakeet" not in scores or settings.engine == "whisper":
        print(_large_ear_advice(settings.engine))


def better_engine(scores: Mapping[str, int], present: str) -> str | None:
    """One phrase more may be luck, and saving a name would keep `auto` from choosing."""
    best = max(scores, key=scores.__getitem__)
    # Without its large ear, parakeet is whisper.
    lead = scores[best] - scores.get(present, scores.get("whisper", 0))
    return best if lead >= _CLEAR_LEAD else None


def _large_ear_advice(engine: str) -> str:
    if engine in ("auto", "parakeet"):
        return "The large ear, parakeet, is not here yet; check again once a game has fetched it."
    return "To add the large ear, parakeet, run `ktane-voice settings engine auto`."


def _save(**changes: object) -> None:
    try:
        save_settings(**changes)
        print(f"Saved in {settings_file()}")
    except Fault as fault:
        warn(str(fault))


def _play_sample(settings: Settings) -> None:
    with closing(Speaker(settings, warn)) as speaker, closing(SoundCard(warn)) as card:
        try:
            card.open_output(settings.output, speaker.supply)
        except Fault as fault:
            warn(str(fault))
            return
        speaker.say(Say((Line(_VOICE_SAMPLE),), settings.pace))
        speaker.wait()


def _try_microphone(settings: Settings, has_speaker: bool) -> tuple[list[Floats], bool | None]:
    """The player's takes of the phrases, and whether there is an echo."""
    blocks: Blocks = queue.SimpleQueue()
    with closing(Speaker(settings, warn)) as speaker, closing(SoundCard(warn)) as card:
        card.open_input(settings.input, lambda audio: blocks.put((audio, speaker.played)))
        echo = None
        if has_speaker:
            card.open_output(settings.output, speaker.supply)
            echo = _listen_for_echo(speaker, blocks)
        return [_record(phrase, blocks) for phrase in PHRASES], echo


def _installed_engines(settings: Settings) -> dict[str, Engine]:
    folder = settings.vosk_model
    names = [
        n for n, m in catalogue.MODELS.items() if m.installed or (m is catalogue.VOSK and folder)
    ]
    if "parakeet" in names:
        try:
            store.verify(catalogue.PARAKEET)
        except store.ModelError as error:
            warn(str(error))
            names.remove("parakeet")
    return {name: load_engine(name, folder) for name in names or ["whisper"]}


def _next_block(blocks: Blocks) -> tuple[Floats, int]:
    try:
        return blocks.get(timeout=3)
    except queue.Empty:
        raise Fault("The microphone gives no audio; pick another.") from None


def _listen_for_echo(speaker: Speaker, blocks: Blocks) -> bool | None:
    print(_SAMPLE, flush=True)
    speaker.say(Say((Line(_SAMPLE),)))
    speaker.wait()
    time.sleep(0.7)
    heard = [_next_block(blocks) for _ in range(max(blocks.qsize(), 1))]
    near = np.concatenate([audio for audio, _ in heard])
    near = near[len(near) % BLOCK :]
    far = speaker.speech_between(heard[-1][1] - len(near), heard[-1][1])[0]
    guard = EchoGuard()
    guard.clean(near, far, player_speaks=False)
    return guard.echo


def _record(phrase: str, blocks: Blocks) -> Floats:
    print(f'Say: "{phrase}"', flush=True)
    detect, audio, checked, spoke_at = VoiceDetector(), np.zeros(0, np.float32), 0, 0
    while len(audio) < _SECONDS_TO_FINISH * RATE and (
        len(audio) - spoke_at < (1 if spoke_at else _SECONDS_TO_START) * RATE
    ):
        block = _next_block(blocks)[0]
        audio = np.concatenate([audio, block])
        while checked + FRAME <= len(audio):
            checked += FRAME
            spoke_at = checked if detect(audio[checked - FRAME : checked]) > 0.5 else spoke_at
        if sys.stdout.isatty():
            bars = round(40 + 16 * log10(np.abs(block).max(initial=1e-9)))
            print(f"\r[{'#' * bars:<40}]", end="", flush=True)
    print(f"\r{'':42}\r" if sys.stdout.isatty() else "", end="")
    return audio


def _score(name: str, engine: Engine, takes: Sequence[Floats]) -> int:
    right = 0
    for phrase, audio in zip(PHRASES, takes, strict=True):
        events: list[object] = []
        spoken, typed = Session(verbatim=[events.append]), Session()
        listener = Listener(engine, spoken)
        listener.feed(audio)
        listener.pause()
        typed.type(phrase)
        if spoken.state.notes.held == typed.state.notes.held:
            right += 1
        else:
            heard = " ".join(event.text for event in events if isinstance(event, Heard))
            print(f'{name} heard "{heard}" for "{phrase}".')
    print(f"{name}: {right} of {len(PHRASES)} phrases right.")
    return right


def _findings(audio: Floats, echo: bool | None) -> Iterator[str]:
    levels = np.abs(audio)
    peak = float(levels.max(initial=1e-9))
    if peak < 1e-4:
        yield "The microphone is silent: unmute it, or pick another."
    elif peak < _QUIET_PEAK:
        yield f"Too quiet (peak {20 * log10(peak):.0f} dB): raise the microphone's gain."
    elif np.mean(levels > 0.97) > _CLIPPED_SHARE:
        yield "Clipping: lower the microphone's gain."
    else:
        yield f"The level is good (peak {20 * log10(peak):.0f} dB)."
    if echo:
        yield "Echo: the microphone hears the speakers. It is cancelled, but a headset is better."
    elif echo is False:
        yield "The microphone does not hear the speakers."
