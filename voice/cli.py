"""The `ktane-voice` command. Each subcommand imports only what it needs."""

import io
import os
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from models import catalogue, disk, store
from solver.edgework import PuzzleError
from voice.commands.arguments import parse_arguments
from voice.display.printing import warn
from voice.errors import Fault, InputError
from voice.hearing.engines.loading import fetch_with_progress
from voice.printable import printable
from voice.storage.paths import expanded
from voice.storage.settings import Settings, load_settings

_FOLDER_VARIABLES = (
    *("KTANE_VOICE_HOME", "KTANE_VOICE_MODELS"),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"),
)


def main(words: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe the region's code page, which its reader cannot know.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        arguments = parse_arguments(sys.argv[1:] if words is None else words)
        _expand_folder_variables()
        _COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except (InputError, PuzzleError) as error:
        warn(str(error))
        return 2
    except (Fault, store.ModelError) as error:
        warn(str(error))
        return 1
    except BrokenPipeError:
        # Python would complain again when it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 1
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            warn(f"Cannot use {error.filename} ({error.strerror}); {disk.remedy(error)}.")
            return 1
        if os.environ.get("KTANE_VOICE_DEBUG"):
            raise
        warn(f"Something went wrong ({error!r}); set KTANE_VOICE_DEBUG=1 and report the details.")
        return 1
    return 0


def _expand_folder_variables() -> None:
    """In place, so that libraries and worker processes find the same folders."""
    for name in filter(os.environ.get, _FOLDER_VARIABLES):
        try:
            os.environ[name] = expanded(os.environ[name])
        except ValueError as error:
            raise InputError(f"{name} is not a path ({error}); set it to a full one.") from error


def _settings(arguments: Namespace) -> Settings:
    """The saved settings, with the command line's on top."""
    names = ("engine", "vosk_model", "input", "output", "talk_key", "mute_key", "manner")
    given = {name: getattr(arguments, name, None) for name in names}
    return replace(load_settings(warn), **{name: value for name, value in given.items() if value})


def _play(arguments: Namespace) -> None:
    from voice.game.play import Options, play

    settings, port = _settings(arguments), arguments.overlay_port
    wanted = (
        settings.overlay or port is not None if arguments.overlay is None else arguments.overlay
    )
    record = settings.record if arguments.record is None else arguments.record
    options = Options(
        arguments.typed,
        arguments.json,
        (settings.overlay_port if port is None else port) if wanted else None,
        Path(record) if record else None,
        frozenset(flag for flag in ("input", "output", "record") if getattr(arguments, flag)),
        arguments.show_ignored,
        arguments.why,
    )
    play(settings, options)


def _replay(arguments: Namespace) -> None:
    from voice.commands.replay import Options, replay

    engine = (arguments.engine or "auto", arguments.vosk_model)
    replay(arguments.files, Options(*engine, arguments.json, arguments.track, arguments.speaker))


def _demo(arguments: Namespace) -> None:
    from voice.commands.demo import Options, demo

    engine = (arguments.engine or "auto", arguments.vosk_model)
    aloud = load_settings(warn) if sys.stdout.isatty() and not arguments.json else None
    demo(Options(*engine, arguments.json, arguments.seed, arguments.module, arguments.typed, aloud))


def _modules(arguments: Namespace) -> None:
    from voice.commands.modules import list_modules

    list_modules(arguments.json, " ".join(arguments.words))


def _solve(arguments: Namespace) -> None:
    from voice.commands.solve import solve_karnaugh, solve_yellow

    (solve_karnaugh if arguments.module == "karnaugh" else solve_yellow)(arguments)


def _check(arguments: Namespace) -> None:
    from voice.commands.check import check

    check(_settings(arguments))


def _change_settings(arguments: Namespace) -> None:
    from voice.commands import settings

    if arguments.reset and (arguments.key is None or arguments.value is not None):
        raise InputError("--reset takes a key and no value; see `ktane-voice settings --help`.")
    if arguments.reset or arguments.value is not None:
        settings.change(arguments.key, arguments.value or "")
    else:
        settings.show(arguments.key)


def _devices(arguments: Namespace) -> None:
    from voice.audio.devices import NOUNS, list_devices

    for kind, noun in NOUNS.items():
        print(f"{noun.capitalize()}s (--{kind}):")
        lines = [f"{'*' if d.is_default else ' '} {d.label}" for d in list_devices(kind)]
        for line in lines or ["  none found"]:
            print(printable(line))


def _models(arguments: Namespace) -> None:
    every = [*catalogue.MODELS.values(), catalogue.VOICE]
    named = [model for model in every if model.engine == arguments.model]
    if arguments.action == "fetch":
        for model in named or [catalogue.WHISPER, catalogue.VOICE]:
            try:
                store.verify(model)
            except store.ModelError:
                fetch_with_progress(model)
            print(f"{model.engine} is ready in {model.folder}")
    elif arguments.action == "verify":
        installed = [model for model in every if model.installed]
        for model in named or installed or [catalogue.WHISPER]:
            store.verify(model)
            print(f"{model.engine} is intact.")
    else:
        for model in named or every:
            state = "from another version" if model.installed else "not installed"
            missing = f"{state} ({store.bytes_to_fetch(model) / 1e6:.0f} MB to download)"
            place = f"in {model.folder}" if store.is_current(model) else missing
            print(f"{model.engine:<8} {place}")


_COMMANDS = {
    "play": _play,
    "replay": _replay,
    "demo": _demo,
    "modules": _modules,
    "solve": _solve,
    "check": _check,
    "settings": _change_settings,
    "devices": _devices,
    "models": _models,
}
