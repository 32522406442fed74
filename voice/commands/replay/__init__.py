"""`ktane-voice replay`: files and recordings through the same path as live play."""

from collections.abc import Sequence
from pathlib import Path

from voice.commands.replay.files import replay_files
from voice.commands.replay.games import replay_game
from voice.commands.replay.run import Options, Run
from voice.errors import InputError
from voice.storage.recording import games_in

__all__ = ["Options", "replay"]


def replay(paths: Sequence[Path], options: Options) -> None:
    run, first = Run(options), paths[0]
    if len(paths) == 1 and (first.is_dir() or first.suffix == ".jsonl"):
        games = games_in(first) if first.is_dir() else [first]
        if not games:
            raise InputError(f"{first} holds no recording; name a folder made by --record.")
        for game in games:
            with run.despite_damage():
                replay_game(game, run)
    else:
        replay_files(paths, run)
    run.finish()
