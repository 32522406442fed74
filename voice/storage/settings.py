"""The player's settings file. A damaged one is reported, and never written over."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from grammar.language import Language
from models.store import home
from voice.errors import Fault, InputError
from voice.hearing.engines.loading import ENGINES
from voice.storage.text_files import read_text

VERSION = 1
RATES = range(80, 401)


@dataclass(frozen=True)
class Settings:
    engine: str = "auto"
    vosk_model: str = ""
    input: str = ""
    output: str = ""
    voice: str = ""
    rate: int = 180
    volume: float = 1.0
    talk_key: str = ""
    mute_key: str = ""
    rules: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)


def _is_text_table(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())


_TEXT: tuple[Callable[[Any], bool], str] = (lambda value: isinstance(value, str), "text")
_CHECKS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "engine": (lambda value: value in ENGINES, f"one of {', '.join(ENGINES)}"),
    "rate": (lambda value: value in RATES, f"a number from {RATES[0]} to {RATES[-1]}"),
    "volume": (lambda value: type(value) in (int, float) and 0 <= value <= 1, "from 0 to 1"),
    "rules": (_is_text_table, "a table of text"),
    "synonyms": (_is_text_table, "a table of text"),
}


def settings_file() -> Path:
    folder = home() or platformdirs.user_config_path("ktane-voice", appauthor=False)
    return folder / "settings.json"


def load_settings(warn: Callable[[str], None]) -> Settings:
    try:
        stored = _read()
    except InputError as error:
        warn(f"{error} Until then the defaults apply, and the file is left as it is.")
        return Settings()
    return Settings(**{name: stored[name] for name in asdict(Settings()) if name in stored})


def save_settings(**changes: object) -> None:
    """Change these settings, and keep whatever else the file holds now."""
    path = settings_file().resolve()
    try:
        stored = {"version": VERSION, **asdict(Settings()), **_read(), **changes}
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(stored, indent=2, ensure_ascii=False) + "\n", "utf-8")
        partial.replace(path)
    except InputError as error:
        raise Fault(f"Not saved: {error}") from error
    except OSError as error:
        raise Fault(f"Cannot save {path} ({error.strerror}); free some space there.") from error


def _read() -> dict[str, Any]:
    path = settings_file()
    text = read_text(path, megabytes=1) if path.exists() else ""
    try:
        stored = json.loads(text) if text.strip() else {}
        _check(stored)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} cannot be used ({error}); mend it or delete it.") from error
    return dict(stored)


def _check(stored: object) -> None:
    if not isinstance(stored, dict):
        raise ValueError("it is not a JSON object")
    if stored.get("version", VERSION) != VERSION:
        raise ValueError(f"its version is not {VERSION}, so it may be from a newer ktane-voice")
    for name in asdict(Settings()).keys() & stored.keys():
        is_valid, expected = _CHECKS.get(name, _TEXT)
        if not is_valid(stored[name]):
            raise ValueError(f'"{name}" must be {expected}')
    language = Language(synonyms=stored.get("synonyms"))
    for module, version in stored.get("rules", {}).items():
        rules = language.scripts[module].rules if module in language.scripts else None
        if rules and version not in rules.versions:
            raise ValueError(f"the rules of {module} must be one of {', '.join(rules.versions)}")
