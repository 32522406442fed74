"""`python -m fitting.renderings`: examples as each ear writes them. It needs flite."""

from random import Random

from rapidfuzz.fuzz import ratio

from fitting.examples import RENDERINGS, example_files, examples_in, situations
from grammar.dialogue.language.listening import listening
from grammar.dialogue.understand.choose import NEAR_MISS
from grammar.expert import expert
from models.training.voices import run_synthesiser
from voice.hearing.engines.loading import load_engine

_LINES = 2400
_VOICES = ("awb", "slt", "kal16")
"""Not rms, which is kept for measuring."""
_LEAST_LIKENESS = 65
"""Below this, the words no longer do what the label says. Other talk stays other talk."""


def main() -> None:
    random, dialogue, engine = Random(1), expert(), load_engine("parakeet")
    states = situations(dialogue)
    written = [each for path in example_files() if path != RENDERINGS for each in examples_in(path)]
    spoken = [each for each in written if each.line.islower()]
    with RENDERINGS.open("w", encoding="utf-8", newline="\n", buffering=1) as file:
        for situation, label, line in sorted(random.sample(spoken, _LINES)):
            audio = run_synthesiser(["flite", "-voice", random.choice(_VOICES), "-t", line, "-o"])
            heard = engine.listen(listening(dialogue.language, states[situation]))(audio)
            hearings = (heard.first, heard.considered())
            for text in sorted({h.text for h in hearings if h.confidence >= NEAR_MISS} - {line}):
                if label in ("aside", "echo") or ratio(line, text) >= _LEAST_LIKENESS:
                    file.write(f"{situation}\t{label}\t{text}\n")


if __name__ == "__main__":
    main()
