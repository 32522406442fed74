"""`ktane-voice settings`: shows or changes what is saved."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict

from voice.audio import keys
from voice.display.printing import warn
from voice.errors import InputError
from voice.printable import printable
from voice.storage.paths import expanded
from voice.storage.settings import (
    PATHS,
    Settings,
    checked,
    load_settings,
    save_settings,
    settings_file,
)

_SWITCHES = {"on": True, "yes": True, "off": False, "no": False}
_MEANINGS = {
    "engine": "auto, whisper or vosk",
    "vosk_model": "the folder of a Vosk model of your own",
    "input": "the microphone, or part of its name",
    "output": "the speaker, or part of its name",
    "voice": "ljspeech, system, or a system voice's name",
    "rate": "words a minute, 80 to 400",
    "pace": 'steps of "faster" or "slower", -3 to 3',
    "volume": "0 to 1",
    "manner": "guided, normal or terse",
    "talk_key": "held while you talk, such as f8 or mouse4",
    "mute_key": "turns the microphone off and on",
    "overlay": "on or off",
    "overlay_port": "where the overlay is served",
    "record": "the folder that keeps every game",
    "rules": "`settings rules.karnaugh o4`, or chained",
    "synonyms": "`settings synonyms.snowflake star`",
}


def show(key: str | None) -> None:
    values = asdict(load_settings(warn))
    if key:
        name, entry = _split(key)
        print(_shown(values[name].get(entry, "") if entry else values[name]))
        return
    width = max(len(_shown(value)) for value in values.values() if not isinstance(value, Mapping))
    for name, value in values.items():
        print(f"{name:<13} {_shown(value) or '-':<{width}}   {_MEANINGS.get(name, '')}".rstrip())
    warn(f"Saved in {settings_file()}. `ktane-voice settings KEY VALUE` changes one.")


def change(key: str, text: str) -> None:
    """Empty text goes back to the default."""
    name, entry = _split(key)
    default = getattr(Settings(), name)
    value: object = default
    if entry:
        table = {**getattr(load_settings(lambda _: None), name), entry: text}
        value = {word: meaning for word, meaning in table.items() if meaning}
    elif text and isinstance(default, Mapping):
        raise InputError(f"{name} is a table; name one entry, as in {_MEANINGS[name]}.")
    try:
        value = checked(name, _value(name, text) if text and not entry else value)
    except ValueError as error:
        raise InputError(f"{key} cannot be {text!r} ({error}).") from error
    save_settings(**{name: value})
    print(f"{name}: {_shown(value) or 'the default'}")


def _split(key: str) -> tuple[str, str]:
    name, _, entry = key.lower().partition(".")
    name, defaults = name.replace("-", "_"), asdict(Settings())
    if name not in defaults or (entry and not isinstance(defaults[name], Mapping)):
        raise InputError(f"There is no setting {key!r}; `ktane-voice settings` lists them.")
    return name, entry


def _value(name: str, text: str) -> object:
    """What the file cannot check, since it depends on this machine, is checked here."""
    if name in PATHS:
        return os.path.realpath(expanded(text))
    if name.endswith("_key"):
        keys.check_name(text)
        return text.lower()
    if name == "voice":
        return _voice(text)
    return _SWITCHES.get(text.lower(), text) if name == "overlay" else text


def _voice(text: str) -> str:
    from voice.audio.synthesiser import NEURAL, SYSTEM
    from voice.audio.system_voice import SystemVoice

    if text.lower() in (NEURAL, SYSTEM):
        return text.lower()
    with closing(SystemVoice()) as system:
        names = [*system.english, *system.others]
    matches = [name for name in names if text.casefold() in name.casefold()]
    if not matches:
        raise InputError(f"There is no voice {text!r}; `ktane-voice check` lets you hear them.")
    return text if text in matches else matches[0]


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return printable(", ".join(f"{word}: {meaning}" for word, meaning in value.items()))
    return ("on" if value else "off") if isinstance(value, bool) else printable(str(value))
