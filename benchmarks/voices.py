"""`python -m benchmarks.voices`: how clear each voice is, how long it talks, how soon it starts."""

import argparse
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING
from unittest.mock import patch

import numpy as np

from benchmarks import spoken
from benchmarks.accuracy import Row
from benchmarks.report import print_table
from benchmarks.spoken import Reply, letters_as_words, plain, rivals, sound_alike
from grammar.events import Line, Say
from models import catalogue
from models.sound import RATE, Floats, silence, trimmed
from voice.audio import takes
from voice.audio.neural_voice import NeuralVoice, file_name, phrases_folder
from voice.audio.speaker import Speaker
from voice.audio.synthesiser import NEURAL, SYSTEM, Synthesiser
from voice.display.printing import warn
from voice.storage.settings import MANNERS, Settings

if TYPE_CHECKING:
    from benchmarks.judges import Wav2Vec2

_BLOCK = RATE // 50
_POLL_SECONDS = 0.001
_KINDS = ("answers", "words", "others")
_TABLES = ("clarity", "seconds", "delay")


@contextmanager
def _speaker(voice: str) -> Iterator[Speaker]:
    """A voice that gave way to another is not measured under its name."""
    warnings: list[str] = []
    with closing(Speaker(Settings(voice=voice), warnings.append)) as speaker:
        yield speaker
    if warnings:
        raise SystemExit(warnings[0])


def played(speaker: Speaker, speech: Say) -> list[tuple[Line, Floats]]:
    """The blocks that the sound card would get, each with its line."""
    speaker.say(speech)
    blocks = []
    while speaker.busy:
        if line := speaker.line:
            blocks.append((line, speaker.supply(_BLOCK)))
        else:
            time.sleep(_POLL_SECONDS)
    return blocks


def audio_of(speaker: Speaker, speech: Say) -> Floats:
    blocks = (block for _, block in played(speaker, speech))
    return trimmed(np.concatenate([silence(0), *blocks]), 50)


def judged(judge: "Wav2Vec2", audio: Floats, text: str) -> Row:
    others = rivals(text)
    texts = [plain(text), *others]
    heard, both = judge.listen(audio, [*texts, *map(letters_as_words, texts)])
    own, *scores = map(max, both[: len(texts)], both[len(texts) :])
    best, rival = max(zip(scores, others, strict=True), default=(-100.0, ""))
    return {"text": text, "margin": own - best, "rival": rival, "score": own, "heard": heard}


def phrases(replies: Sequence[Reply]) -> dict[str, list[Line]]:
    answers = (line for reply in replies if reply.is_answer for line in reply.speech.lines)
    others = (*(reply.speech for reply in replies if not reply.is_answer), *spoken.stock_replies())
    return {
        "answers": _distinct(answers),
        "words": spoken.lone_words(),
        "others": _distinct(line for speech in others for line in speech.lines),
    }


def _distinct(lines: Iterable[Line]) -> list[Line]:
    return list({plain(line.text): line for line in lines}.values())


def clarity(
    voices: Sequence[str], replies: Sequence[Reply], kinds: Sequence[str], every: int
) -> Iterator[Row]:
    from benchmarks.judges import Wav2Vec2, Whisper

    judge, whisper, by_kind = Wav2Vec2(), Whisper(), phrases(replies)
    for voice in voices:
        with _speaker(voice) as speaker:
            for kind in kinds:
                said = [(audio_of(speaker, Say((line,))), line.text) for line in by_kind[kind]]
                rows = [judged(judge, audio, text) for audio, text in said]
                contested = [row for row in rows if row["rival"]]
                wrong = [row for row in contested if row["margin"] <= 0]
                print_table(
                    f"{voice}: {kind} mistaken",
                    ({"said": row["text"], "for": row["rival"]} for row in wrong),
                )
                yield {
                    "voice": voice,
                    "phrases": kind,
                    "wav2vec2, among rivals": _share([row["margin"] > 0 for row in contested]),
                    "wav2vec2, unprompted": _share(
                        [sound_alike(row["heard"], row["text"]) for row in rows]
                    ),
                    "Whisper, unprompted": _share(
                        [sound_alike(whisper.transcribe(a), text) for a, text in said[::every]]
                    ),
                }


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)} ({100 * mean(outcomes):.1f}%)"


def seconds(replies: Sequence[Reply], puzzles: int) -> Iterator[Row]:
    totals = Counter[tuple[str, str]]()
    with _speaker(NEURAL) as speaker:
        for reply in replies:
            totals[reply.module, reply.manner] += len(audio_of(speaker, reply.speech))
    for module in dict.fromkeys(reply.module for reply in replies):
        means: Row = {
            manner: round(totals[module, manner] / RATE / puzzles, 1) for manner in MANNERS
        }
        yield {"module": module, **means}


def karnaugh(voices: Sequence[str], replies: Sequence[Reply]) -> Iterator[Row]:
    """The reply to Not Karnaugh Map's last row."""
    answers = [reply for reply in replies if reply.module == "karnaugh" and reply.is_answer]
    for voice in voices:
        with _speaker(voice) as speaker:
            for manner in MANNERS:
                speeches = [reply.speech for reply in answers if reply.manner == manner]
                leads = [
                    [line.group for line, _ in played(speaker, speech)].index(0) * _BLOCK
                    for speech in speeches
                ]
                lengths = [len(audio_of(speaker, speech)) for speech in speeches]
                yield {
                    "voice": voice,
                    "manner": manner,
                    "s to the first press": _mean_and_most(leads),
                    "s in all": _mean_and_most(lengths),
                }


def _mean_and_most(samples: Sequence[int]) -> str:
    return f"{mean(samples) / RATE:.1f} (at most {max(samples) / RATE:.1f})"


def delays(voices: Sequence[str], replies: Sequence[Reply]) -> Iterator[Row]:
    """To a reply's first sound, in a first game: nothing is kept but what is rendered ahead."""
    with closing(Synthesiser(warn=warn)) as synthesiser:
        for text in synthesiser.warm_up():
            next(synthesiser.stream(text, Settings().rate))
    voice_folder, kept = catalogue.VOICE.folder, phrases_folder()
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        cleanup.enter_context(patch.dict(os.environ, KTANE_VOICE_MODELS=folder))
        shutil.copytree(voice_folder, catalogue.VOICE.folder)
        phrases_folder().mkdir()
        for text in takes.often_said():
            shutil.copy(kept / file_name(takes.takes_of(text)[0]), phrases_folder())
        speakers = [cleanup.enter_context(_speaker(voice)) for voice in voices]
        for speaker in speakers:
            played(speaker, Say((Line("This loads the voice."),)))
        waits = [[_wait(speaker, reply.speech) for speaker in speakers] for reply in replies]
    for voice, own in zip(voices, 1000 * np.array(waits).T, strict=True):
        middle, slow = np.percentile(own, (50, 95)).round()
        yield {"voice": voice, "replies": len(own), "median ms": middle, "95th ms": slow} | {
            "mean ms": own.mean().round()
        }


def _wait(speaker: Speaker, speech: Say) -> float:
    started = time.perf_counter()
    speaker.say(speech)
    while not speaker.line:
        time.sleep(_POLL_SECONDS)
    waited = time.perf_counter() - started
    played(speaker, Say(()))
    return waited


def better_takes(texts: Iterable[str]) -> Iterator[Row]:
    """For each short piece that is not heard clearly, the carrier in which it is heard best."""
    from benchmarks.judges import Wav2Vec2

    voice, judge, rate = NeuralVoice(), Wav2Vec2(), Settings().rate
    short = {tuple(words) for text in texts for words, _ in takes.pieces(text) if len(words) <= 2}
    for words in sorted(short):
        usual, text = takes.take_of(list(words), ""), " ".join(words)
        row = judged(judge, voice.say(usual, rate), text)
        if row["margin"] < 5 or not sound_alike(row["heard"], text):
            tried = [
                judged(judge, voice.say(takes.Take(before, usual.phonemes, after), rate), text)
                for before, after in takes.CARRIERS
            ]
            best = max(tried, key=lambda each: min(each["margin"], 10) + each["score"])
            yield {"piece": text, "carrier": tried.index(best), "heard": best["heard"]} | {
                "margin before": round(row["margin"]),
                "after": round(best["margin"]),
            }


def write_openings(path: Path) -> None:
    """Those that come more than once, unlike a cipher's word. The commonest are first."""
    games = (each for seed in range(3) for each in spoken.replies(40, -seed, [MANNERS[seed]]))
    speeches = [*(reply.speech for reply in games), *[*spoken.stock_replies()] * 2]
    texts = [speech.lines[0].text for speech in speeches]
    texts += [f"{word.capitalize()}." for word in spoken.KINDS["password"]] * 2
    openings = Counter(takes.takes_of(text)[0] for text in texts)
    shortest = {takes.takes_of(t)[0]: t for t in sorted(set(texts), key=lambda t: (-len(t), t))}
    values = {takes.takes_of(value)[0] for value in takes.VALUES}
    lines = (shortest[take] for take, n in openings.most_common() if n > 1 and take not in values)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voices", description=__doc__)
    add = parser.add_argument
    add("part", nargs="?", choices=(*_TABLES, "takes", "openings"), help="by default, the tables")
    add("--voices", nargs="+", default=[NEURAL, SYSTEM])
    add("--phrases", nargs="+", choices=_KINDS, default=_KINDS)
    add("--puzzles", type=int, default=5, help="of each module")
    add("--seed", type=int, default=1)
    add("--whisper-every", type=int, default=15, metavar="N", help="it is slow")
    add("--texts", nargs="+", help="to find takes for, in place of every lone word")
    arguments = parser.parse_args()
    if arguments.part == "openings":
        write_openings(takes.OPENINGS)
        return
    if arguments.part == "takes":
        texts = arguments.texts or [line.text for line in spoken.lone_words()]
        print_table("Takes", better_takes(texts))
        return
    voices, replies = arguments.voices, list(spoken.replies(arguments.puzzles, arguments.seed))
    normal = [reply for reply in replies if reply.manner == "normal"]
    every = arguments.whisper_every
    tables = (
        ("clarity", "Phrases understood", clarity(voices, normal, arguments.phrases, every)),
        ("seconds", "Seconds of speech for a module", seconds(replies, arguments.puzzles)),
        ("seconds", "Not Karnaugh Map's answer", karnaugh(voices, replies)),
        ("delay", "From a reply to its first sound", delays(voices, normal)),
    )
    for part, title, rows in tables:
        if arguments.part in (part, None):
            print_table(title, rows)


if __name__ == "__main__":
    main()
