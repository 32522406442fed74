"""`python -m models.training`: makes the recogniser's weights from Whisper's own."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

import platformdirs

from models import weights
from models.training.examples import Examples
from models.training.instruments import performance
from models.training.recordings import read_recordings
from models.training.schedule import Schedule
from models.training.synthesis import synthesise
from models.training.voices import KOKORO_VOICES

_HOURS = 32
_RECIPE = 2
"""Raise this when a change to the examples, the network or the optimiser outdates checkpoints."""


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    add = parser.add_argument
    add("speech", type=Path, help="holds general/index.tsv and train/manifest.tsv")
    add("--hours", type=float, default=_HOURS, help="of augmented audio to train on")
    add("--seed", type=int, default=1)
    add("--kokoro-voices", type=Path, default=Path("package/voices"), help="from kokoro-js")
    add("--sound-font", type=Path, default=Path("/usr/share/sounds/sf2/FluidR3_GM.sf2"))
    add("--cache", type=Path, default=platformdirs.user_cache_path("ktane-voice") / "training")
    add("--output", type=Path, default=weights.WEIGHTS_FILE)
    return parser.parse_args()


def _examples(arguments: argparse.Namespace) -> tuple[Examples, Examples]:
    """Those to train on, and those of the held-out speakers."""
    for path in (arguments.kokoro_voices / f"{voice}.bin" for voice in KOKORO_VOICES):
        if not path.is_file():
            raise ValueError(f"There is no voice at {path}; name its folder with --kokoro-voices.")
    trained, held_out = read_recordings(arguments.speech, arguments.cache)
    if not (trained.sentences and held_out.sentences):
        raise ValueError(f"{arguments.speech} has too few speakers of sentences to hold some out.")
    instruments = performance(arguments.sound_font, arguments.cache)
    synthetic = synthesise(arguments.seed, arguments.cache, arguments.kokoro_voices)
    natural, sentences, words, fluent = synthetic
    return (
        Examples(trained, natural, sentences, words, instruments, fluent),
        Examples(held_out, (), (), (), instruments),
    )


def main() -> None:
    arguments = _arguments()
    examples, held_out = _examples(arguments)
    # Fluent lines are dear to make, and so few that a whole run would learn them by heart.
    early = replace(examples, fluent_lines=())

    # These are imported late so that the synthesisers' processes do not each load PyTorch.
    from huggingface_hub import hf_hub_download

    from models.training.fit import Trainer
    from models.training.network import Network

    folder = arguments.cache / f"run-{_RECIPE}-{arguments.seed}-{early.fingerprint()}"
    schedule = Schedule.lasting(arguments.hours, folder)
    whisper = Path(hf_hub_download("openai/whisper-base", "model.safetensors"))
    trainer = Trainer(Network(whisper, arguments.seed), arguments.seed)
    print(f"Fitting, with checkpoints in {folder}", flush=True)
    trainer.fit(early, examples, schedule)
    weights.write(trainer.averaged(held_out, schedule), arguments.output)
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    try:
        main()
    except ValueError as error:
        sys.exit(str(error))
