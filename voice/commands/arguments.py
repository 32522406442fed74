"""The command line's flags. Scripts depend on these."""

import argparse
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from models.catalogue import MODELS, VOICE
from solver.mods.ciphers.three_by_three import PAGES
from solver.mods.karnaugh import ENDINGS
from voice.audio import keys
from voice.errors import InputError
from voice.hearing.engines.loading import ENGINES
from voice.storage.paths import expanded
from voice.storage.settings import MANNERS


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(**{**options, "allow_abbrev": False})

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:]}; see `{self.prog} --help`.")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="ktane-voice",
        description="An offline voice assistant for Keep Talking and Nobody Explodes.",
    )
    if "--version" in words:
        print(f"ktane-voice {version('ktane-voice')}")
        parser.exit()
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *groups: Any) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        for group in groups:
            group(added)
        return added

    command("play", "Listen and answer (the default).", _engine, _devices, _json, _play)
    demo = command("demo", "Run a random spoken bomb; needs no microphone.", _engine, _json)
    demo.add_argument("--seed", type=int, help="for the same bomb again")
    demo.add_argument("--module", metavar="NAME", help="play this module alone")
    demo.add_argument("--typed", action="store_true", help="type its words, with no sound")
    modules = command("modules", "List the modules, with an example of each.", _json)
    modules.add_argument("words", nargs="*", metavar="WORD", help="of a name, or of how it looks")
    replay = command("replay", "Play transcripts, audio or a recording.", _engine, _json)
    replay.add_argument("files", nargs="+", type=_path, metavar="FILE", help="or - for a pipe")
    replay.add_argument("--track", type=_track, metavar="N", help="the microphone's (default: 1)")
    replay.add_argument("--speaker", metavar="NAME", help="the player, where lines are labelled")
    command("solve", "Solve one module from its values.", _solve)
    command("check", "Set up and test the microphone and the voice.", _devices, _vosk_model)
    settings = command("settings", "Show the saved settings, or change one.")
    settings.add_argument("key", nargs="?", metavar="KEY")
    settings.add_argument("value", nargs="?", metavar="VALUE", help="its new value")
    settings.add_argument("--reset", action="store_true", help="give KEY its default")
    command("devices", "List microphones and speakers.")
    models = command("models", "List, fetch or verify the recognisers and the voice.")
    models.add_argument("action", nargs="?", choices=("list", "fetch", "verify"), default="list")
    models.add_argument("model", nargs="?", choices=(*MODELS, VOICE.engine))

    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["play", *words]
    return parser.parse_args(words)


def _engine(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=ENGINES,
        help="parakeet is both ears, whisper the small one (default: auto)",
    )
    _vosk_model(parser)


def _vosk_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vosk-model", type=_expanded, metavar="DIR", help="a Vosk model of your own"
    )


def _devices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", metavar="NAME", help="the microphone, or part of its name")
    parser.add_argument("--output", metavar="NAME", help="the speaker, or part of its name")


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON event a line")


def _expanded(text: str) -> str:
    try:
        return expanded(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not a path: {error}") from error


def _path(text: str) -> Path:
    return Path(_expanded(text))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _track(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a track; they count from 1")
    return int(text)


def _key(name: str) -> str:
    if keys.is_refused(name):
        raise argparse.ArgumentTypeError(f"{name!r} {keys.WHY_REFUSED}, so choose another key")
    return name


def _play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--typed", action="store_true", help="use the keyboard, and no sound")
    add("--show-ignored", action="store_true", help="print other talk too, word for word")
    add("--why", action="store_true", help="print why each line is read as it is, on stderr")
    add("--manner", choices=MANNERS, help="how much it says")
    add(
        "--overlay",
        action=argparse.BooleanOptionalAction,
        help="serve a page for an OBS browser source",
    )
    add("--overlay-port", type=_port, metavar="N", help="its port (default: 8737)")
    add("--record", type=_path, metavar="DIR", help="keep the audio, a transcript and the events")
    add("--no-record", dest="record", action="store_const", const="", help="whatever is saved")
    add("--talk-key", type=_key, metavar="KEY", help="listen only while it is held, such as f8")
    add("--mute-key", type=_key, metavar="KEY", help="a key that turns the microphone off and on")


def _solve(parser: argparse.ArgumentParser) -> None:
    modules = parser.add_subparsers(dest="module", metavar="MODULE", required=True)
    karnaugh = modules.add_parser("karnaugh", help="Not Karnaugh Map")
    karnaugh.add_argument("--serial", required=True)
    for count in ("batteries", "indicators", "ports"):
        karnaugh.add_argument(f"--{count}", type=int, required=True, metavar="N")
    karnaugh.add_argument("--grid", required=True, help='rows, like "1*01 0*11 1010 1011"')
    karnaugh.add_argument("--rules", choices=ENDINGS, default=ENDINGS[0], help="the ending")
    yellow = modules.add_parser("yellow", help="3x3 Yellow Cipher")
    yellow.add_argument("--text", required=True, help="the six letters on page 1")
    for page in PAGES:
        yellow.add_argument(f"--page{page}", required=True, help="nine numbers, in reading order")
    yellow.add_argument("--white", type=int, choices=PAGES, help="the page with white screens")
    yellow.add_argument("--serial")
    for module in (karnaugh, yellow):
        module.add_argument("--explain", action="store_true", help="show the working")
        _json(module)
