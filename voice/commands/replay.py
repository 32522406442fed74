"""`ktane-voice replay`: files and recordings through the same path as live play."""

import sys
from collections.abc import Callable, Iterator, Sequence
from difflib import unified_diff
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grammar.dialogue import Dialogue
from grammar.events import Event, Hearing
from grammar.language import Language
from grammar.state import Bomb, State
from grammar.understanding import doubted
from voice.display.printing import printer, warn
from voice.errors import Fault, InputError
from voice.game.session import Session
from voice.hearing.engines.loading import load_engine
from voice.storage import recording
from voice.storage.journal import relive
from voice.storage.logs import Record, as_json, read_records
from voice.storage.transcripts import Transcript, read_transcript

if TYPE_CHECKING:
    from models.sound import Floats
    from voice.hearing.engines.engine import Engine

_AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".m4a")
_AUDIO_SIGNATURES = (b"RIFF", b"fLaC", b"OggS", b"ID3")


def replay(paths: Sequence[Path], engine: str, vosk_folder: str | None, json: bool) -> None:
    get_engine = partial(load_engine, engine, vosk_folder)
    if len(paths) == 1 and paths[0].is_dir():
        games = recording.games_in(paths[0])
        if not games:
            raise InputError(f"{paths[0]} holds no recording; name a folder made by --record.")
        mismatches = [_replay_game(game, get_engine, json) for game in games]
    else:
        mismatches = [_replay_files(paths, get_engine, json)]
    if any(mismatches):
        raise Fault(" ".join(filter(None, mismatches)))


class _Outcome:
    """Collects the answers, and what was heard if that is to be compared."""

    def __init__(self, keeps_heard: bool = False) -> None:
        self.answers: list[str] = []
        self.lines: list[str] = []
        self._keeps_heard = keeps_heard

    def __call__(self, event: Event) -> None:
        self.add(as_json(event) or {})

    def add(self, record: Record) -> None:
        if record.get("event") == "answer":
            self.answers.append(record["answer"])
            self.lines.append(f"answer: {record['answer']}")
        elif record.get("event") == "heard" and self._keeps_heard:
            self.lines.append(f"heard: {record['text']}")

    def mismatch(self, expected: list[str] | None, source: str) -> str:
        if expected is None or expected == self.answers:
            return ""
        wanted, given = (", ".join(each) or "no answer" for each in (expected, self.answers))
        return f"{source} expected {wanted} but got {given}; compare what was heard."


def _replay_files(paths: Sequence[Path], get_engine: Callable[[], "Engine"], json: bool) -> str:
    # Every file is opened first, so that a bad one is reported before minutes of work.
    sources = [_inspect(path) for path in paths]
    transcripts = [source for source in sources if isinstance(source, Transcript)]
    rules = {module: version for each in transcripts for module, version in each.rules.items()}
    outcome = _Outcome()
    session = Session(state=State(Bomb(rules=rules)), observers=[printer(json), outcome])
    listener = None
    for source in sources:
        if isinstance(source, Transcript):
            for utterance in source.utterances:
                session.type(utterance)
            continue
        from voice.hearing.listener import Listener

        listener = listener or Listener(get_engine(), session)
        for block in _with_progress(source):
            listener.feed(block)
        listener.pause()
    session.fall_silent()
    stated = [each.expected for each in transcripts if each.expected is not None]
    expected = [answer for answers in stated for answer in answers] if stated else None
    return outcome.mismatch(expected, "The transcript")


def _inspect(path: Path) -> Transcript | Path:
    if path.is_dir():
        raise InputError(f"{path} is a folder; replay a recording by itself.")
    try:
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}); check the path.") from error
    if path.suffix.lower() not in _AUDIO_SUFFIXES and not signature.startswith(_AUDIO_SIGNATURES):
        return read_transcript(path)
    from voice.audio.files import seconds_in

    seconds_in(path)
    return path


def _replay_game(path: Path, get_engine: Callable[[], "Engine"], json: bool) -> str:
    start, *records = read_records(path, recording.FORMAT, recording.VERSION)
    before, after = _Outcome(keeps_heard=True), _Outcome(keeps_heard=True)
    try:
        dialogue = Dialogue(Language(synonyms=start["synonyms"]))
        state, _ = dialogue.after_restart(relive(dialogue, start["earlier"]), dict(start["rules"]))
        notes = [(int(each["sample"]), each["event"], each.get("text", "")) for each in records]
        for record in records:
            before.add(record)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is damaged; restore it or delete it.") from error
    session = Session(dialogue, state, [printer(json), after])
    if (audio := path.with_suffix(".wav")).exists():
        from voice.hearing.engines.learning import learn_synonyms

        recogniser = get_engine()
        learn_synonyms(recogniser, dialogue.language, warn)
        _play_audio(audio, notes, recogniser, session)
    else:
        for _, name, text in notes:
            _apply_note(session, name, text)

    for line in unified_diff(before.lines, after.lines, f"{path} as recorded", "now", lineterm=""):
        warn(line)
    transcript = path.with_suffix(".txt")
    expected = read_transcript(transcript).expected if transcript.exists() else None
    return after.mismatch(before.answers if expected is None else expected, str(transcript))


def _play_audio(
    path: Path, notes: list[tuple[int, str, str]], engine: "Engine", session: Session
) -> None:
    """Feed the audio, stopping at each recorded input that was not part of it."""
    from voice.hearing.detector import FRAME
    from voice.hearing.listener import Listener

    listener, fed = Listener(engine, session), 0
    voices = [(sample, name) for sample, name, _ in notes if name in ("own voice", "mixed voices")]
    waiting = notes[::-1]

    def deliver(hearing: Hearing) -> None:
        noted = {name for sample, name in voices if abs(sample - fed) <= 4 * FRAME}
        if "own voice" not in noted:
            session.hear(doubted(hearing) if "mixed voices" in noted else hearing)

    def catch_up(sample: float) -> None:
        while waiting and waiting[-1][0] <= sample:
            _, name, text = waiting.pop()
            if name == "pause":
                listener.pause()
            _apply_note(session, name, text)

    listener.deliver = deliver
    for block in _with_progress(path):
        for start in range(0, len(block), FRAME):
            catch_up(fed)
            fed += len(frame := block[start : start + FRAME])
            listener.feed(frame)
    listener.pause()
    catch_up(float("inf"))


def _apply_note(session: Session, name: str, text: str) -> None:
    if name == "typed":
        session.type(str(text))
    elif name == "silence":
        session.fall_silent()


def _with_progress(path: Path) -> Iterator["Floats"]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from models.sound import RATE
    from voice.audio.files import seconds_in, stream

    console = Console(stderr=True)
    shares_screen = sys.stdout.isatty()
    with Progress(
        console=console,
        transient=True,
        redirect_stdout=shares_screen,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(escape(path.name), total=seconds_in(path))
        for block in stream(path):
            yield block
            bar.advance(task, len(block) / RATE)
