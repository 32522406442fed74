"""Backgrounds with real timbres: random scores, played on a General MIDI sound font's samples."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import mido

from models.sound import RATE, Floats
from models.training.cache import cached, digest
from models.training.voices import run_synthesiser

_SCENES = 400
_SCENE_SECONDS = 5.0
_TICKS_A_SECOND = 960
_DRUM_CHANNEL = 9
_SCALE = (0, 2, 3, 5, 7, 8, 10, 12, 14, 15)
_INSTRUMENTS = range(120)
_EFFECTS = range(120, 128)
"""Breath, surf, birds, a telephone, a helicopter, applause and the like."""

_Timed = tuple[float, mido.Message]


def performance(sound_font: Path, cache: Path) -> Floats:
    """Half an hour of short pieces, one after another."""
    if not sound_font.is_file():
        raise ValueError(f"There is no sound font at {sound_font}; name one with --sound-font.")
    name = digest((sound_font.name, sound_font.stat().st_size))
    return cached(cache / f"{name}.music", lambda: _played(sound_font))


def _played(sound_font: Path) -> Floats:
    with tempfile.TemporaryDirectory() as folder:
        score = Path(folder) / "score.mid"
        _score(Random(0)).save(score)
        files = (str(sound_font), str(score))
        return run_synthesiser(["fluidsynth", "-ni", "-r", str(RATE), *files, "-F"])


def _score(random: Random) -> mido.MidiFile:
    events = [
        (scene * _SCENE_SECONDS + time, message)
        for scene in range(_SCENES)
        for time, message in _scene(random)
    ]
    track, last = mido.MidiTrack(), 0
    for time, message in sorted(events, key=lambda event: event[0]):
        tick = round(time * _TICKS_A_SECOND)
        track.append(message.copy(time=tick - last))
        last = tick
    return mido.MidiFile(tracks=[track])


def _scene(random: Random) -> Iterator[_Timed]:
    beat, key = random.uniform(0.1, 0.3), random.randrange(12)
    programs = _EFFECTS if random.random() < 0.2 else _INSTRUMENTS
    for channel in range(random.randint(1, 5)):
        yield 0, mido.Message("program_change", channel=channel, program=random.choice(programs))
        root, chord = key + 12 * random.randint(2, 6), random.choice((1, 1, 3))
        notes = [root + step for step in _SCALE]
        yield from _part(channel, notes, chord, beat * random.choice((1, 2, 2, 4, 8)), random)
    if random.random() < 0.5:
        yield from _part(_DRUM_CHANNEL, random.sample(range(28, 82), 5), 1, beat, random)


def _part(
    channel: int, notes: list[int], chord: int, seconds: float, random: Random
) -> Iterator[_Timed]:
    for index in range(int(_SCENE_SECONDS / seconds)):
        for note in random.sample(notes, chord):
            sound = {"channel": channel, "note": note, "velocity": random.randint(60, 120)}
            yield index * seconds, mido.Message("note_on", **sound)
            yield (index + random.uniform(0.5, 0.99)) * seconds, mido.Message("note_off", **sound)
