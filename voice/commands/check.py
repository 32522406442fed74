"""`ktane-voice check`: a minute's guided set-up, scored on the player's own voice."""

import queue
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from math import log10

import numpy as np

from grammar.events import Heard, Line, Say
from models import store
from models.sound import RATE, Floats
from voice.audio.devices import NOUNS, Kind, list_devices
from voice.audio.echo import BLOCK, EchoGuard
from voice.audio.sound_card import SoundCard
from voice.audio.speaker import Speaker
from voice.audio.synthesiser import Synthesiser
from voice.display.printing import warn
from voice.errors import Fault
from voice.game.session import Session
from voice.hearing.detector import FRAME, VoiceDetector
from voice.hearing.engines.engine import Engine
from voice.hearing.engines.loading import load_engine
from voice.hearing.listener import Listener
from voice.printable import printable
from voice.storage.settings import RATES, Settings, save_settings, settings_file

PHRASES = (
    "serial kilo tango four november echo three",
    "three batteries one indicator two ports",
    "not karnaugh one star zero one",
    "yellow cipher page two one seventeen seven",
)
_SAMPLE = "This is how I sound. Please stay quiet while I listen for my own echo."
_QUIET_PEAK = 0.02
_CLIPPED_SHARE = 0.002
_SECONDS_TO_START = 8
_SECONDS_TO_FINISH = 15

Blocks = queue.SimpleQueue[tuple[Floats, int]]


def check(settings: Settings) -> None:
    settings = replace(
        settings,
        input=_pick_device("input", settings.input),
        output=_pick_device("output", settings.output),
    )
    engines = _installed_engines(settings)
    settings = _pick_voice(settings)
    blocks: Blocks = queue.SimpleQueue()
    with ExitStack() as cleanup:
        speaker = cleanup.enter_context(closing(Speaker(settings, warn)))
        card = cleanup.enter_context(closing(SoundCard(warn)))
        card.open_input(settings.input, lambda audio: blocks.put((audio, speaker.played)))
        echo = None
        if settings.output:
            card.open_output(settings.output, speaker.supply)
            echo = _listen_for_echo(speaker, blocks)
        takes = [_record(phrase, blocks) for phrase in PHRASES]

    scores = {name: _score(name, engine, takes) for name, engine in engines.items()}
    for finding in _findings(np.concatenate(takes), echo):
        print(finding)
    best = max(scores, key=scores.__getitem__)
    names = ("input", "output", "voice", "rate", "volume", "vosk_model")
    chosen = {name: getattr(settings, name) for name in names}
    save_settings(**chosen, engine=best if scores[best] else settings.engine)
    print(f"Saved in {settings_file()}")


def _ask(question: str, default: object) -> str:
    try:
        return input(printable(f"{question} [{default}]: ")).strip() or str(default)
    except EOFError:
        print()
        return str(default)


def _pick(noun: str, options: Sequence[str], default: str) -> str:
    for number, option in enumerate(options, 1):
        print(printable(f"{number:3}  {option}"))
    while (reply := _ask(f"Which {noun}?", default)) != default:
        if reply.isdecimal() and 1 <= int(reply) <= len(options):
            return options[int(reply) - 1]
        if matches := [option for option in options if reply.casefold() in option.casefold()]:
            return matches[0]
        print("Type a number from the list, or press Enter.")
    return default


def _pick_device(kind: Kind, saved: str) -> str:
    devices = list_devices(kind)
    if not devices and kind == "input":
        raise Fault("There is no microphone; plug one in.")
    if not devices:
        return ""
    named = [each for each in devices if saved and saved.casefold() in each.label.casefold()]
    default = max(named or devices, key=lambda device: device.is_default)
    return _pick(NOUNS[kind], [device.label for device in devices], default.label)


def _pick_voice(settings: Settings) -> Settings:
    try:
        with closing(Synthesiser()) as synthesiser:
            voices = synthesiser.voices()
    except Fault as fault:
        warn(str(fault))
        return settings
    voice = _pick("voice", voices, settings.voice or "usual")
    rate = _ask_number("Words a minute", settings.rate, RATES)
    volume = _ask_number("Volume in percent", round(settings.volume * 100), range(101))
    return replace(settings, voice=voice if voice in voices else "", rate=rate, volume=volume / 100)


def _ask_number(name: str, default: int, allowed: range) -> int:
    while not (reply := _ask(f"{name}?", default)).isdecimal() or int(reply) not in allowed:
        print(f"Type a number from {allowed[0]} to {allowed[-1]}.")
    return int(reply)


def _installed_engines(settings: Settings) -> dict[str, Engine]:
    folder = settings.vosk_model
    names = [n for n, m in store.MODELS.items() if m.installed or (m is store.VOSK and folder)]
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
        spoken, typed = Session(observers=[events.append]), Session()
        listener = Listener(engine, spoken)
        listener.feed(audio)
        listener.pause()
        typed.type(phrase)
        if _values(spoken) == _values(typed):
            right += 1
        else:
            heard = " ".join(event.text for event in events if isinstance(event, Heard))
            print(f'{name} heard "{heard}" for "{phrase}".')
    print(f"{name}: {right} of {len(PHRASES)} phrases right.")
    return right


def _values(session: Session) -> object:
    return session.state.notes.held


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
