"""`python -m benchmarks.voices`: how well independent recognisers understand each voice."""

import argparse
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from statistics import median

import torch

from benchmarks.accuracy import Row
from benchmarks.judges import Wav2Vec2, Whisper
from benchmarks.report import print_table
from benchmarks.spoken import letters_as_words, phrases, plain, rivals, sound_alike
from models.sound import RATE, Floats
from voice.audio import neural_voice, takes
from voice.audio.synthesiser import NEURAL, SYSTEM, Synthesiser
from voice.storage.settings import Settings


def judged(judge: Wav2Vec2, audio: Floats, text: str) -> Row:
    others = rivals(text)
    texts = [plain(text), *others]
    heard, both = judge.listen(audio, [*texts, *map(letters_as_words, texts)])
    own, *scores = map(max, both[: len(texts)], both[len(texts) :])
    best, rival = max(zip(scores, others, strict=True), default=(-100.0, ""))
    return {"text": text, "margin": own - best, "rival": rival, "score": own, "heard": heard}


def measure(voice: str, texts: Sequence[str], rate: int, judge: Wav2Vec2, every: int) -> Row:
    whisper = Whisper() if every else None
    rows, second_opinions, waits, seconds = [], [], [], 0.0
    with closing(Synthesiser(voice)) as synthesiser:
        for number, text in enumerate(texts):
            audio = synthesiser.render(text, rate)
            started = time.perf_counter()
            next(synthesiser.stream(text, rate + 1))
            waits.append(time.perf_counter() - started)
            seconds += len(audio) / RATE
            rows.append(judged(judge, audio, text))
            if whisper and number % every == 0:
                second_opinions.append(sound_alike(whisper.transcribe(audio), text))
        name = synthesiser.name
    mistaken = [row for row in rows if row["margin"] <= 0]
    print_table(f"{name}: mistaken", ({"said": r["text"], "for": r["rival"]} for r in mistaken))
    unprompted = sum(sound_alike(row["heard"], row["text"]) for row in rows)
    return {
        "voice": name,
        "wav2vec2, among rivals": _share(len(rows) - len(mistaken), len(rows)),
        "wav2vec2, unprompted": _share(unprompted, len(rows)),
        "Whisper, unprompted": _share(sum(second_opinions), len(second_opinions)),
        "seconds of speech": round(seconds),
        "ms to the first piece, once kept": round(1000 * median(waits), 1),
    }


def better_takes(texts: Sequence[str], rate: int, judge: Wav2Vec2) -> Iterator[Row]:
    """For each short piece that is not heard clearly, the carrier in which it is heard best."""
    voice = neural_voice.NeuralVoice()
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


def _share(right: int, tries: int) -> str:
    return f"{right} of {tries} ({100 * right / tries:.1f}%)" if tries else "-"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voices", description=__doc__)
    add = parser.add_argument
    add("--voices", nargs="+", default=[NEURAL, SYSTEM])
    add("--rate", type=int, default=Settings().rate, help="in words a minute")
    add("--seed", type=int, default=1)
    add("--whisper-every", type=int, default=3, metavar="N", help="it is slow; 0 leaves it out")
    add("--takes", nargs="*", metavar="TEXT", help="find carriers for these pieces, or for all")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    texts = list(dict.fromkeys(text for _, text in phrases(Random(arguments.seed))))
    judge, rate = Wav2Vec2(), arguments.rate
    if arguments.takes is not None:
        print_table("Takes", better_takes(arguments.takes or texts, rate, judge))
    else:
        every = arguments.whisper_every
        print_table("Voices", [measure(v, texts, rate, judge, every) for v in arguments.voices])


if __name__ == "__main__":
    main()
