"""What resuming costs as the journal grows. It needs no speech data."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.big_bombs import SIZES, bomb_of
from grammar.dialogue.notes.state import State
from grammar.dialogue.resuming import after_restart, remembered
from grammar.dialogue.turns import Dialogue
from grammar.events import Hearing
from grammar.expert import expert
from voice.storage.journal import Journal
from voice.storage.journal_lines import contents_of, read_journal

_RUNS = 7


def _journal(dialogue: Dialogue, size: int, folder: Path) -> Path:
    os.environ["KTANE_VOICE_HOME"] = str(folder)
    journal = Journal(dialogue, print)
    journal.keep(State())
    modules = [module for module in dialogue.language.modules.values() if not module.needy]
    bomb_of(dialogue, size, modules, [journal.keep])
    return folder / "journal.jsonl"


def _seconds_to_resume(dialogue: Dialogue, path: Path) -> float:
    """From opening the file to the reply to "yes"."""
    started = time.process_time()
    earlier = contents_of(read_journal(path), path, dialogue).state
    state, _ = dialogue.hear(after_restart(earlier, {})[0], Hearing.typed("yes"))
    seconds = time.process_time() - started
    if remembered(state).notes.sheets[:1] != earlier.notes.sheets[:1]:
        raise RuntimeError(f"{path} was not resumed.")
    return seconds


def table() -> Iterator[tuple[str, ...]]:
    dialogue = expert()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        paths = [_journal(dialogue, size, Path(folder, str(size))) for size in SIZES]
        rounds = [[_seconds_to_resume(dialogue, path) for path in paths] for _ in range(_RUNS)]
        least = [min(times) for times in zip(*rounds, strict=True)]
        lengths = [path.stat().st_size for path in paths]
    for size, length, seconds in zip(SIZES, lengths, least, strict=True):
        ratios = (f"{length / lengths[0]:.1f}", f"{seconds / least[0]:.1f}")
        yield str(size), f"{length / 1000:.0f}", f"{1000 * seconds:.0f}", *ratios


def main() -> None:
    heading = ("Modules", "kB", "CPU ms", "Size against the first", "Time against the first")
    for cells in (heading, ("---",) * len(heading), *table()):
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
