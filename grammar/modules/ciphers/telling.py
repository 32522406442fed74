"""The word, its spelling and its working."""

from grammar.api import Tell, spoken_run
from grammar.modules.ciphers.case import Case
from solver.dictionary import six_letter_words
from solver.mods.ciphers.checking import Solution
from solver.mods.ciphers.keywords import parted


def answer(case: Case, found: Solution) -> Tell:
    word, layout = found.word, case.layout
    cells = {slot: list(case.bomb.entry(slot).cells) for slot in layout.slots}
    for screen, text in zip(layout.screens, found.shown, strict=False):
        cells[screen.slot][screen.start : screen.start + screen.size] = screen.cells(text)
    is_known = word in six_letter_words()
    return Tell(
        word,
        (spoken_run(word[:3]), spoken_run(word[3:])),
        f"{word.capitalize()}." if is_known else "Not in my dictionary, but the checks agree:",
        shown=(word[:3], word[3:]),
        working=layout.working(found.shown, found.key) if layout.working else _steps(case, found),
        settles={slot: tuple(each) for slot, each in cells.items()},
    )


def _steps(case: Case, found: Solution) -> tuple[str, ...]:
    texts = (" ".join(parted(text)).lower() or " ".join(text) for text in found.results)
    pairs = zip(case.cipher.steps, texts, strict=True)
    return tuple(f"{name} gives {text}." for name, text in pairs)
