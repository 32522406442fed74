"""The player's settings file. A damaged one is reported, and never written over."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
import platformdirs

from grammar.dialogue.notes.state import Manner
from models import disk
from models.store import home
from voice.audio import keys
from voice.errors import Fault, InputError
from voice.hearing.engines.loading import ENGINES
from voice.storage.choices import Complain, usable_rules, usable_synonyms
from voice.storage.paths import expanded
from voice.storage.text_files import read_text, unreadable

VERSION = 1
PATHS = ("record", "vosk_model")
RATES = range(80, 401)
MANNERS: tuple[Manner, ...] = get_args(Manner)


@dataclass(frozen=True)
class Settings:
    """A field here is a key of the file, and its annotation is the check."""

    engine: str = "auto"
    vosk_model: str = ""
    input: str = ""
    output: str = ""
    voice: str = ""
    rate: Annotated[int, msgspec.Meta(ge=RATES[0], le=RATES[-1])] = 180
    pace: Annotated[int, msgspec.Meta(ge=-3, le=3)] = 0
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0
    manner: Manner = "normal"
    talk_key: str = ""
    mute_key: str = ""
    overlay: bool = False
    overlay_port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8737
    record: str = ""
    rules: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)


def _usable_engine(name: str, complain: Complain) -> str:
    engine = name.strip().lower() or "auto"
    if engine in ENGINES:
        return engine
    complain(f"the engine is one of {', '.join(ENGINES)}, not {name!r}")
    return "auto"


def _usable_path(text: str, complain: Complain) -> str:
    try:
        return expanded(text)
    except ValueError as error:
        complain(f"{text!r} is not a path: {error}")
        return ""


_NAMING: dict[str, Callable[[Any, Complain], object]] = {
    "engine": _usable_engine,
    **dict.fromkeys(PATHS, _usable_path),
    "rules": usable_rules,
    "synonyms": usable_synonyms,
}
"""For the settings that name things, which a type cannot check."""


def settings_file() -> Path:
    folder = home() or platformdirs.user_config_path("ktane-voice", appauthor=False)
    return folder / "settings.json"


def load_settings(warn: Callable[[str], None]) -> Settings:
    try:
        settings, faults = _convert(_read())
    except InputError as error:
        warn(f"{error} Until then the defaults apply, and the file is left as it is.")
        return Settings()
    if faults:
        warn(f"{_unusable(faults[0])} Until then only its other settings apply.")
    for name in ("talk_key", "mute_key"):
        # It is kept, since without it the microphone would be open.
        if keys.is_refused(key := getattr(settings, name)):
            warn(
                f"The saved key {key!r} {keys.WHY_REFUSED}, so a game that uses it stays muted; "
                f"choose another with `ktane-voice settings {name} KEY`."
            )
    return settings


def lost_settings() -> set[str]:
    """The names of those that the file may hold, but that cannot be used as it stands."""
    try:
        return {name for name, value in _read().items() if _convert({name: value})[1]}
    except InputError:
        return set(asdict(Settings()))


def checked(name: str, value: object) -> object:
    """The value as it would be loaded. Raises a ValueError with the cause if it would not be."""
    settings, faults = _convert({name: value})
    if faults:
        raise ValueError(faults[0])
    return getattr(settings, name)


def save_settings(**changes: object) -> None:
    """Change these settings, and keep whatever else the file holds now."""
    try:
        stored = _read()
        if faults := _convert(stored)[1]:
            raise _unusable(faults[0])
    except InputError as error:
        raise Fault(f"Not saved: {error}") from error
    whole = {"version": VERSION, **asdict(Settings()), **stored, **changes}
    text = json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    path = settings_file().resolve()
    partial = path.with_suffix(f".{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Half an emoji, as in a device's shortened name, has no UTF-8 but has a JSON escape.
        with partial.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        disk.move(partial, path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise Fault(f"Cannot save {path} ({error.strerror}); {disk.remedy(error)}.") from error


def _read() -> dict[str, Any]:
    """The file's object, with the keys that are ours spelled our way."""
    path = settings_file()
    try:
        text = read_text(path, megabytes=1) if path.exists() else ""
    except OSError as error:
        raise unreadable(str(path), error) from error
    try:
        written = msgspec.convert(json.loads(text.strip() or "{}"), dict[str, Any])
    except (ValueError, RecursionError) as error:
        raise _unusable(error) from error
    ours = {_bare(name): name for name in ("version", *asdict(Settings()))}
    stored: dict[str, Any] = {}
    for key, value in written.items():
        name = ours.get(_bare(key), key)
        if name in stored and stored[name] != value:
            raise _unusable(f'"{name}" is given twice')
        stored[name] = value
    if stored.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise _unusable(f"its version is not {VERSION}, so it may be from a newer ktane-voice")
    return stored


def _convert(stored: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """Key by key, so that a bad volume does not cost the choice of rules."""
    values: dict[str, Any] = {}
    faults: list[str] = []
    for name in asdict(Settings()):
        if stored.get(name) is None:
            continue
        try:
            given = {name: _chosen(name, stored[name])}
            value = getattr(msgspec.convert(given, Settings, strict=False), name)
        except ValueError as error:
            faults.append(str(error))
        else:
            values[name] = _NAMING[name](value, faults.append) if name in _NAMING else value
    return Settings(**values), faults


def _chosen(name: str, value: object) -> object:
    """Where a setting is one of a few words, that word in any letter case."""
    kind: object = Settings.__annotations__[name]
    if get_origin(kind) is not Literal:
        return value
    word = str(value).strip().lower() or getattr(Settings, name)
    if word not in get_args(kind):
        raise ValueError(f"the {name} is one of {', '.join(get_args(kind))}, not {value!r}")
    return word


def _bare(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())


def _unusable(cause: object) -> InputError:
    return InputError(f"{settings_file()} has a fault ({cause}); mend it or delete it.")
