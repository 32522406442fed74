"""Answering the cipher, or finding the fault with the fewest words from the player."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import log

from grammar.edgework import SERIAL
from grammar.fields import filled
from grammar.notes import Notes
from grammar.script import Answer, Ask, Confirm, Step, Stuck
from grammar.scripts.yellow_fields import DETERMINANTS, MATRICES, TEXT, WHITE
from grammar.vocabulary import spoken, spoken_run
from solver import yellow
from solver.dictionary import six_letter_words
from solver.edgework import last_digit
from solver.yellow import ENTRIES, PAGES, Puzzle, Route
from solver.yellow_checks import Evidence, repairs

# Any reading gives some word by chance about once in 7,000, so only a few likely ones are trusted.
_TRUSTED_READINGS = 12
_TRUSTED_COST = 8.0
_MOST_READINGS = 150
_GUESSES_BEFORE_DETERMINANTS = 2


def answer(puzzle: Puzzle, route: Route) -> Answer:
    word = yellow.decrypt(puzzle, route)
    known = word in six_letter_words()
    return Answer(
        {"answer": word},
        groups=(spoken_run(word[:3]).capitalize(), spoken_run(word[3:])),
        shown=(word[:3], word[3:]),
        lead=f"{word.capitalize()}." if known else "Not in my dictionary, but the checks agree:",
        working=yellow.working(puzzle, route),
        settles={TEXT: tuple(puzzle.text), MATRICES: puzzle.page2 + puzzle.page3},
    )


def decide(notes: Notes) -> Step:
    evidence = _evidence(notes)
    readings = _readings(notes)
    if step := _from_readings(notes, readings, evidence):
        return step
    if missing := notes.missing(TEXT, MATRICES):
        return _ask_to_go_on(notes, missing)
    # The determinants can tell between ways to split the numbers.
    puzzle = min((p for _, p in readings), key=lambda p: len(evidence.contradicted_pages(p)))
    return next(_find_fault(notes, puzzle, evidence), None) or _vouched(notes, puzzle, evidence)


def _evidence(notes: Notes) -> Evidence:
    white = None if notes.missing(WHITE) else notes.number(WHITE)
    digit = None if notes.lacking(SERIAL) else last_digit(notes.text(SERIAL))
    middle, bottom = (None if notes.missing(f) else notes.number(f) for f in DETERMINANTS)
    return Evidence(yellow.routes(white, digit), (middle, bottom))


def _readings(notes: Notes) -> list[tuple[float, Puzzle]]:
    """The recogniser's runner-ups and the other ways to split the numbers, likeliest first."""
    readings = []
    for (text_cost, text), (cost, cells) in product(notes.readings(TEXT), notes.readings(MATRICES)):
        numbers = tuple(map(int, cells))
        puzzle = Puzzle("".join(map(str, text)), numbers[:ENTRIES], numbers[ENTRIES:])
        readings.append((text_cost + cost, puzzle))
    return sorted(readings, key=lambda reading: reading[0])[:_MOST_READINGS]


def _from_readings(
    notes: Notes, readings: list[tuple[float, Puzzle]], evidence: Evidence
) -> Step | None:
    found: dict[str, tuple[Puzzle, Route]] = {}
    for cost, puzzle in readings[:_TRUSTED_READINGS]:
        if cost <= _TRUSTED_COST:
            for word, route in evidence.words(puzzle).items():
                found.setdefault(word, (puzzle, route))
    if not found:
        return None
    (puzzle, route), *rivals = found.values()
    if not rivals:
        return answer(puzzle, route)
    rival, other_route = rivals[0]
    if rival != puzzle:
        return next(_differences(puzzle, rival))
    return Ask(WHITE) if route.white != other_route.white else notes.lacking(SERIAL)


def _ask_to_go_on(notes: Notes, missing: Ask) -> Ask:
    six_letter_words()  # Loaded while the player reads, so that the answer does not wait for it.
    cells = notes.cells(MATRICES)
    pages = [tuple(map(int, filled(cells[start : start + ENTRIES]))) for start in (0, ENTRIES)]
    for page, matrix, other in zip(PAGES, pages, pages[::-1], strict=True):
        if len(matrix) == ENTRIES and not other and not yellow.is_invertible(matrix):
            warning = f"Page {spoken(page)} has no inverse: mend a row, or go on and I'll find it."
            return replace(missing, preface=warning)
    return missing


def _find_fault(notes: Notes, puzzle: Puzzle, evidence: Evidence) -> Iterator[Step]:
    """The questions still worth asking, best first."""
    yield from _doubt_evidence(notes, puzzle, evidence)
    faulty = evidence.faulty_pages(puzzle)
    singular = [page for page in faulty if not yellow.is_invertible(puzzle.page(page))]
    preface = f"Page {spoken(singular[0])} has no inverse." if singular else ""

    candidates = _repairs_to_words(notes, puzzle, evidence)
    if len(candidates) == 1 and faulty and not notes.missing(DETERMINANTS[faulty[0] - 2]):
        # The determinant and the dictionary agree on it, each without the other.
        route, *others = evidence.words(candidates[0]).values()
        if not others:
            yield answer(candidates[0], route)
    vouched = not faulty and not notes.missing(*DETERMINANTS, WHITE, SERIAL)
    if not vouched and (
        notes.refusals(TEXT, MATRICES) < _GUESSES_BEFORE_DETERMINANTS
        or not notes.missing(*DETERMINANTS)
    ):
        for candidate in candidates:
            yield replace(next(_differences(candidate, puzzle)), preface=preface)

    for page in faulty or PAGES:
        if missing := notes.missing(DETERMINANTS[page - 2]):
            yield replace(missing, preface=preface)
    if faulty:
        yield from _mend_page(notes, puzzle, evidence, faulty[0])
    if question := notes.missing(WHITE) or notes.lacking(SERIAL):
        yield question


def _doubt_evidence(notes: Notes, puzzle: Puzzle, evidence: Evidence) -> Iterator[Confirm]:
    """If the puzzle gives a word and only the evidence objects, the evidence was misheard."""
    for route in Evidence(yellow.routes(None, None)).words(puzzle).values():
        suspects = [DETERMINANTS[page - 2] for page in evidence.faulty_pages(puzzle)]
        if all(allowed.white != route.white for allowed in evidence.routes):
            suspects.append(WHITE)
        if all(allowed.first != route.first for allowed in evidence.routes):
            suspects.append(SERIAL)
        yield from filter(notes.is_unasked, map(notes.as_held, suspects))


def _repairs_to_words(notes: Notes, puzzle: Puzzle, evidence: Evidence) -> list[Puzzle]:
    """Distant readings and one-value changes that give a word, likeliest first."""
    costs = dict.fromkeys(repairs(puzzle, evidence), 12.0)
    costs |= {reading: min(cost, 11.0) for cost, reading in _readings(notes)[1:]}
    ranked = [
        (cost - log(max(map(six_letter_words().__getitem__, words))) / 2, candidate)
        for candidate, cost in costs.items()
        if (words := evidence.words(candidate))
        and all(map(notes.is_unasked, _differences(candidate, puzzle)))
    ]
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])]


def _mend_page(notes: Notes, puzzle: Puzzle, evidence: Evidence, page: int) -> Iterator[Step]:
    """The page disagrees with its determinant, and no one change gives a word."""
    mended = [next(_differences(repair, puzzle)) for repair in repairs(puzzle, evidence)]
    start = (page - 2) * ENTRIES
    preface = f"Page {spoken(page)} and its determinant disagree."
    questions = [
        *(mended if len(mended) <= 2 else ()),
        Confirm(MATRICES, start, puzzle.page(page), preface),
        notes.as_held(DETERMINANTS[page - 2]),
    ]
    yield from filter(notes.is_unasked, questions)
    yield Stuck(f"{preface} Read one of them again.")


def _vouched(notes: Notes, puzzle: Puzzle, evidence: Evidence) -> Step:
    """All but the letters is now checked, and nothing but the player can check those."""
    letters = notes.as_held(TEXT)
    return answer(puzzle, evidence.routes[0]) if notes.is_confirmed(letters) else letters


def _differences(proposal: Puzzle, other: Puzzle) -> Iterator[Confirm]:
    """A question for each letter or row of the proposal that the other puzzle does not share."""
    for index, letter in enumerate(proposal.text):
        if letter != other.text[index]:
            yield Confirm(TEXT, index, (letter,))
    ours, theirs = proposal.page2 + proposal.page3, other.page2 + other.page3
    for start in range(0, len(ours), MATRICES.row):
        row = slice(start, start + MATRICES.row)
        if ours[row] != theirs[row]:
            yield Confirm(MATRICES, start, ours[row])
