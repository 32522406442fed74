"""The questions of `ktane-voice check`. Enter, or the end of input, keeps what is in brackets."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from solver.mods.karnaugh import ENDINGS
from voice.audio import keys
from voice.audio.devices import NOUNS, Kind, list_devices
from voice.audio.synthesiser import NEURAL
from voice.audio.system_voice import SystemVoice
from voice.display.printing import warn
from voice.errors import Fault, InputError
from voice.printable import printable
from voice.storage.settings import MANNERS, RATES, Settings

_OTHERS = "voices in other languages"
_NO_KEY = "none"
_MANNERS = dict(
    zip(MANNERS, ("asks for each thing, and says how", "brief", "answers only"), strict=True)
)


def pick_device(kind: Kind, saved: str) -> str | None:
    """None if there is none to pick."""
    devices = list_devices(kind)
    if not devices:
        return None
    named = [each for each in devices if saved and saved.casefold() in each.label.casefold()]
    default = max(named or devices, key=lambda device: device.is_default)
    labels = [device.label for device in devices]
    _list(labels)
    return _pick(f"Which {NOUNS[kind]}?", labels, default.label)


def pick_voice(settings: Settings, play_sample: Callable[[Settings], None]) -> Settings:
    english, others = _system_voices()
    options = [NEURAL, *english, *[_OTHERS] * bool(others)]
    _list(options)
    question = "Type a number to hear that voice."
    while (voice := _pick(question, options, kept := f"keep {settings.voice or NEURAL}")) != kept:
        if voice == _OTHERS:
            _list(options := [NEURAL, *english, *others])
        else:
            play_sample(settings := replace(settings, voice=voice))
    rate = _ask_number("Words a minute?", settings.rate, RATES)
    volume = _ask_number("Volume in percent?", round(settings.volume * 100), range(101))
    # The number that was just chosen is the speed, whatever "faster" had added to the old one.
    pace = settings.pace if rate == settings.rate else 0
    return replace(settings, rate=rate, pace=pace, volume=volume / 100)


def pick_talk_key(saved: str) -> str:
    question = f"A key to hold while you talk, such as f8 or mouse4, or {_NO_KEY}?"
    while (name := _ask(question, saved or _NO_KEY).lower()) not in (_NO_KEY, saved.lower()):
        try:
            keys.watch(name)
        except (Fault, InputError) as error:
            print(printable(str(error)))
        else:
            break
    return "" if name == _NO_KEY else name


def pick_manner(saved: str) -> str:
    _list([f"{manner}: {meaning}" for manner, meaning in _MANNERS.items()])
    return _pick("How much should it say?", MANNERS, saved)


def pick_ending(saved: str | None) -> str:
    question = 'Does step 5 of your Not Karnaugh Map manual mention "o4"?'
    endings = dict(zip(("no", "yes"), ENDINGS, strict=True))
    return endings[_pick(question, list(endings), "yes" if saved == endings["yes"] else "no")]


def _system_voices() -> tuple[list[str], list[str]]:
    try:
        with closing(SystemVoice()) as system:
            return system.english, system.others
    except Fault:
        warn("The system has no English voice that works, so only the built-in one is offered.")
        return [], []


def _ask(question: str, default: object) -> str:
    try:
        return input(printable(f"{question} [{default}]: ")).strip() or str(default)
    except EOFError:
        print()
        return str(default)


def _list(options: Sequence[str]) -> None:
    print()
    for number, option in enumerate(options, 1):
        print(printable(f"{number:3}  {option}"))


def _pick(question: str, options: Sequence[str], default: str) -> str:
    while (reply := _ask(question, default)) != default:
        if reply.isdecimal() and len(reply) < 5 and 1 <= int(reply) <= len(options):
            return options[int(reply) - 1]
        if matches := [option for option in options if reply.casefold() in option.casefold()]:
            return min(matches, key=lambda option: option.casefold().index(reply.casefold()))
        print("Type one of the choices, or press Enter.")
    return default


def _ask_number(question: str, default: int, allowed: range) -> int:
    while (reply := _ask(question, default).rstrip("% ")) not in map(str, allowed):
        print(f"Type a number from {allowed[0]} to {allowed[-1]}.")
    return int(reply)
