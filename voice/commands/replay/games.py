"""One game of a recording, played again and held against what it gave then."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path
from typing import TYPE_CHECKING

from grammar.dialogue.resuming import after_restart
from grammar.dialogue.understand.choose import doubted
from grammar.events import Event, Heard, Hearing, Solved
from grammar.expert import expert
from voice.commands.replay.run import Run
from voice.display.printing import printer, warn
from voice.errors import InputError
from voice.game.session import Session
from voice.storage.changes import rebuilt
from voice.storage.choices import usable_rules, usable_synonyms
from voice.storage.journal_1 import relive
from voice.storage.recording import BOTH_EARS, SMALL_EAR, Note, RecordedGame, Start, read_game
from voice.storage.text_files import read_text
from voice.storage.transcripts import MEGABYTES, is_same_answer, parse_transcript

if TYPE_CHECKING:
    from voice.audio.files import AudioFile
    from voice.hearing.engines.engine import Engine


def replay_game(path: Path, run: Run) -> None:
    game, now = read_game(path), list[Note]()

    def observe(event: Event) -> None:
        if isinstance(event, Heard):
            now.append(Note("heard", 0, event.text))
        elif isinstance(event, Solved):
            now.append(Note("answer", 0, answer=event.data["answer"]))

    session = _session(path, game.start)
    session.verbatim += [printer(run.options.json), observe]
    faults_before = len(run.bad_input)
    if audio := _audio_of(path, run):
        _play_audio(audio, game.notes, session, run)
    else:
        for note in game.notes:
            _apply(note, session)

    then = f"{path} as recorded"
    for line in unified_diff(_lines(game.notes), _lines(now), then, "now", lineterm=""):
        warn(line)
    if game.damaged_line:
        raise InputError(
            f"{path} is cut short or damaged at line {game.damaged_line}, and was played up to "
            "there; a full disk or a power cut does that."
        )
    if game.is_unfinished:
        warn(f"{path} is cut short: the game was killed, or the disk was full.")
    if len(run.bad_input) == faults_before:
        expected, transcript = _expected(path, game), path.with_suffix(".txt")
        answers = _answers(now)
        if game.is_unfinished and _is_one_longer(answers, expected):
            answers.pop()  # The end came before it could be written down.
        remedy = "if the new answer is the right one, put it in the `# expect:` line"
        run.compare(str(transcript), expected, answers, remedy)


def _is_one_longer(answers: Sequence[str], expected: Sequence[str]) -> bool:
    return len(answers) == len(expected) + 1 and all(map(is_same_answer, answers, expected))


def _expected(path: Path, game: RecordedGame) -> list[str]:
    """The transcript's answers, which a player may have corrected, or else the recorded ones."""
    transcript, stated = path.with_suffix(".txt"), None
    if transcript.exists():
        text = read_text(transcript, MEGABYTES)
        whole_lines = text.rpartition("\n")[0] if game.is_unfinished else text
        stated = parse_transcript(whole_lines, str(transcript)).expected
    return _answers(game.notes) if stated is None else stated


def _session(path: Path, start: Start) -> Session:
    def complain(fault: str) -> None:
        warn(f"{path} is played without one of its settings: {fault}.")

    dialogue = expert(usable_synonyms(start.synonyms, complain))
    rules = usable_rules(start.rules, complain)
    if start.earlier:
        earlier = relive(dialogue, start.earlier).state
    else:
        try:
            earlier = rebuilt([start.resumed], dialogue.language.modules)
        except ValueError as error:
            raise InputError(f"{path} is damaged at its first line; restore it.") from error
    return Session(dialogue, replace(after_restart(earlier, rules)[0], manner=start.manner))


def _audio_of(path: Path, run: Run) -> "AudioFile | None":
    if path.with_suffix(".wav").exists():
        from voice.audio.files import AudioFile

        with run.despite_damage():
            return AudioFile(path.with_suffix(".wav"))
    return None


def _answers(notes: Iterable[Note]) -> list[str]:
    return [note.answer for note in notes if note.event == "answer"]


def _lines(notes: Iterable[Note]) -> list[str]:
    compared = (note for note in notes if note.event in ("heard", "answer"))
    return [f"{note.event}: {note.answer or note.text}" for note in compared]


def _play_audio(audio: "AudioFile", notes: Sequence[Note], session: Session, run: Run) -> None:
    """Feed the audio, stopping at each recorded input that was not part of it."""
    from voice.game.learning import learn_synonyms
    from voice.hearing.detector import FRAME
    from voice.hearing.listener import Listener

    engine = run.engine()
    learn_synonyms(engine, session.dialogue.language, warn)
    follow_ears = _ears_as_recorded(engine, notes, run)
    listener, fed = Listener(engine, session), 0
    voices = [note for note in notes if note.event in ("own voice", "mixed voices")]
    waiting = list(reversed(notes))

    def deliver(hearing: Hearing) -> None:
        noted = {note.event for note in voices if abs(note.sample - fed) <= 4 * FRAME}
        if "own voice" not in noted:
            session.hear(doubted(hearing) if "mixed voices" in noted else hearing)

    def catch_up(sample: float) -> None:
        while waiting and waiting[-1].sample <= sample:
            note = waiting.pop()
            if note.event == "pause":
                listener.pause()
            follow_ears(note)
            _apply(note, session)

    listener.deliver = deliver
    for block in run.blocks(audio):
        for start in range(0, len(block), FRAME):
            catch_up(fed)
            fed += len(frame := block[start : start + FRAME])
            listener.feed(frame)
    listener.pause()
    catch_up(float("inf"))


def _ears_as_recorded(engine: "Engine", notes: Sequence[Note], run: Run) -> Callable[[Note], None]:
    """Unless an engine is named, the large ear listens just where it did in the game."""
    from voice.hearing.engines.both import BothEars

    if run.options.engine != "auto":
        return lambda note: None
    if not isinstance(engine, BothEars):
        if any(note.event == BOTH_EARS for note in notes):
            warn("The game had the large ear too; run `ktane-voice models fetch parakeet` for it.")
        return lambda note: None
    ears, engine.large = {BOTH_EARS: engine.large, SMALL_EAR: None}, None

    def follow(note: Note) -> None:
        engine.large = ears.get(note.event, engine.large)

    return follow


def _apply(note: Note, session: Session) -> None:
    if note.event == "typed":
        session.type(note.text)
    elif note.event == "silence":
        session.fall_silent()
