"""Answering the cipher, or finding the fault with the fewest words from the player."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import log

from grammar.api import Ask, Bomb, Check, Slot, Steps, Stuck, Tell, Wait, facts, filled
from grammar.api.casing import LAST_DIGIT, SERIAL
from grammar.api.steps import Question
from grammar.modules.mods.yellow.slots import DETERMINANTS, MATRICES, TEXT, WHITE, determinant_in
from grammar.words.values import spoken, spoken_run
from solver.dictionary import six_letter_words
from solver.mods import yellow
from solver.mods.yellow import ENTRIES, PAGES, Puzzle, Route
from solver.mods.yellow_checks import Evidence, repairs

# Any reading gives some word by chance about once in 7,000, so only a few likely ones are trusted.
_TRUSTED_READINGS = 12
_TRUSTED_COST = 8.0
_MOST_READINGS = 150
_GUESSES_BEFORE_DETERMINANTS = 2
_ANY_ROUTE = Evidence(yellow.routes(None, None))

_Step = Tell | Question


def play(bomb: Bomb) -> Steps:
    evidence, readings = _evidence(bomb), _readings(bomb)
    if step := _from_readings(bomb, readings, evidence):
        yield step
    elif missing := _missing(bomb, TEXT, MATRICES):
        yield _ask_to_go_on(bomb, missing)
    elif bomb.entry(MATRICES).may_go_on:
        yield Wait(MATRICES)
    else:
        # The determinants can tell between ways to split the numbers.
        puzzle = min((p for _, p in readings), key=lambda p: len(evidence.contradicted_pages(p)))
        yield next(_find_fault(bomb, puzzle, evidence), None) or _vouched(bomb, puzzle, evidence)


def _answer(puzzle: Puzzle, route: Route) -> Tell:
    word = yellow.decrypt(puzzle, route)
    known = word in six_letter_words()
    return Tell(
        word,
        (spoken_run(word[:3]), spoken_run(word[3:])),
        f"{word.capitalize()}." if known else "Not in my dictionary, but the checks agree:",
        shown=(word[:3], word[3:]),
        working=yellow.working(puzzle, route),
        settles={TEXT: tuple(puzzle.text), MATRICES: puzzle.page2 + puzzle.page3},
    )


def _missing(bomb: Bomb, *slots: Slot) -> Ask | None:
    return next((Ask(slot) for slot in slots if not bomb.entry(slot).is_read), None)


def _as_held(bomb: Bomb, slot: Slot) -> Check:
    return Check(slot, 0, bomb.entry(slot).cells)


def _evidence(bomb: Bomb) -> Evidence:
    white = next((page for page in PAGES if spoken(page) in bomb.entry(WHITE).values), None)
    digit, *others = bomb.possible(facts.LAST_DIGIT)
    middle, bottom = (
        determinant_in(words) if (words := bomb.entry(slot).values) else None
        for slot in DETERMINANTS
    )
    return Evidence(yellow.routes(white, None if others else digit), (middle, bottom))


def _readings(bomb: Bomb) -> list[tuple[float, Puzzle]]:
    """The recogniser's runner-ups and the other ways to split the numbers, likeliest first."""
    readings = []
    for (text_cost, text), (cost, cells) in product(bomb.readings(TEXT), bomb.readings(MATRICES)):
        numbers = tuple(map(int, filled(cells)))
        readings.append(
            (
                text_cost + cost,
                Puzzle("".join(map(str, text)), numbers[:ENTRIES], numbers[ENTRIES:]),
            )
        )
    return sorted(readings, key=lambda reading: reading[0])[:_MOST_READINGS]


def _from_readings(
    bomb: Bomb, readings: list[tuple[float, Puzzle]], evidence: Evidence
) -> _Step | None:
    found: dict[str, tuple[Puzzle, Route]] = {}
    for cost, puzzle in readings[:_TRUSTED_READINGS]:
        if cost <= _TRUSTED_COST:
            for word, route in evidence.words(puzzle).items():
                found.setdefault(word, (puzzle, route))
    if not found and readings and not bomb.entry(MATRICES).may_go_on:
        # A word from the likeliest reading is far surer than a determinant said in passing.
        puzzle = readings[0][1]
        found = {
            word: (puzzle, route) for word, route in Evidence(evidence.routes).words(puzzle).items()
        }
    if not found:
        return None
    (puzzle, route), *rivals = found.values()
    if not rivals:
        return _answer(puzzle, route)
    rival, other_route = rivals[0]
    if rival != puzzle:
        return next(_differences(puzzle, rival))
    return Ask(WHITE) if route.white != other_route.white else bomb.question_for(facts.LAST_DIGIT)


def _ask_to_go_on(bomb: Bomb, missing: Ask) -> Ask:
    six_letter_words()  # Loaded while the player reads, so that the answer does not wait for it.
    cells = bomb.entry(MATRICES).cells
    pages = [tuple(map(int, filled(cells[start : start + ENTRIES]))) for start in (0, ENTRIES)]
    for page, matrix, other in zip(PAGES, pages, pages[::-1], strict=True):
        if len(matrix) == ENTRIES and not other and not yellow.is_invertible(matrix):
            warning = f"Page {spoken(page)} has no inverse: mend a row, or go on and I'll find it."
            return replace(missing, preface=warning)
    return missing


def _find_fault(bomb: Bomb, puzzle: Puzzle, evidence: Evidence) -> Iterator[_Step]:
    """The questions still worth asking, best first."""
    yield from _doubt_evidence(bomb, puzzle, evidence)
    faulty = evidence.faulty_pages(puzzle)
    singular = [page for page in faulty if not yellow.is_invertible(puzzle.page(page))]
    preface = f"Page {spoken(singular[0])} has no inverse." if singular else ""

    candidates = _repairs_to_words(bomb, puzzle, evidence)
    if len(candidates) == 1 and faulty and not _missing(bomb, DETERMINANTS[faulty[0] - 2]):
        # The determinant and the dictionary agree on it, each without the other.
        route, *others = evidence.words(candidates[0]).values()
        if not others:
            yield _answer(candidates[0], route)
    has_both = not _missing(bomb, *DETERMINANTS)
    guesses = sum(len(bomb.entry(slot).refused) for slot in (TEXT, MATRICES))
    if (faulty or not has_both or len(evidence.routes) > 1) and (
        has_both or guesses < _GUESSES_BEFORE_DETERMINANTS
    ):
        for candidate in candidates:
            yield replace(next(_differences(candidate, puzzle)), preface=preface)

    if missing := _missing(bomb, *(DETERMINANTS[page - 2] for page in faulty or PAGES)):
        yield replace(missing, preface=preface)
    if faulty:
        yield from _mend_page(bomb, puzzle, evidence, faulty[0])
    if len(evidence.routes) > 1:
        yield _missing(bomb, WHITE) or bomb.question_for(facts.LAST_DIGIT)


def _doubt_evidence(bomb: Bomb, puzzle: Puzzle, evidence: Evidence) -> Iterator[Check]:
    """If the puzzle gives a word and only the evidence objects, the evidence was misheard."""
    for route in _ANY_ROUTE.words(puzzle).values():
        suspects = [DETERMINANTS[page - 2] for page in evidence.faulty_pages(puzzle)]
        if all(allowed.white != route.white for allowed in evidence.routes):
            suspects.append(WHITE)
        if all(allowed.first != route.first for allowed in evidence.routes):
            suspects.append(SERIAL if bomb.entry(SERIAL).is_read else LAST_DIGIT)
        yield from filter(bomb.is_unasked, (_as_held(bomb, slot) for slot in suspects))


def _repairs_to_words(bomb: Bomb, puzzle: Puzzle, evidence: Evidence) -> list[Puzzle]:
    """Distant readings and one-value changes that give a word, likeliest first."""
    costs = dict.fromkeys(repairs(puzzle, evidence), 12.0)
    costs |= {reading: min(cost, 11.0) for cost, reading in _readings(bomb) if reading != puzzle}
    ranked = [
        (cost - log(max(map(six_letter_words().__getitem__, words))) / 2, candidate)
        for candidate, cost in costs.items()
        if (words := evidence.words(candidate))
        and all(map(bomb.is_unasked, _differences(candidate, puzzle)))
    ]
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])]


def _mend_page(bomb: Bomb, puzzle: Puzzle, evidence: Evidence, page: int) -> Iterator[Question]:
    """The page disagrees with its determinant, and no one change gives a word."""
    mended = [next(_differences(repair, puzzle)) for repair in repairs(puzzle, evidence)]
    preface = f"Page {spoken(page)} and its determinant disagree."
    questions = [
        *(mended if len(mended) <= 2 else ()),
        Check(MATRICES, (page - 2) * ENTRIES, puzzle.page(page), preface),
        _as_held(bomb, DETERMINANTS[page - 2]),
    ]
    yield from filter(bomb.is_unasked, questions)
    yield Stuck(f"{preface} Read one of them again.")


def _vouched(bomb: Bomb, puzzle: Puzzle, evidence: Evidence) -> _Step:
    """All but the letters is now checked, and nothing but the player can check those."""
    letters = _as_held(bomb, TEXT)
    is_confirmed = (0, letters.values) in bomb.entry(TEXT).confirmed
    return _answer(puzzle, evidence.routes[0]) if is_confirmed else letters


def _differences(proposal: Puzzle, other: Puzzle) -> Iterator[Check]:
    """A question for each letter or row of the proposal that the other puzzle does not share."""
    for index, letter in enumerate(proposal.text):
        if letter != other.text[index]:
            yield Check(TEXT, index, (letter,))
    ours, theirs = (MATRICES.rows_of(each.page2 + each.page3) for each in (proposal, other))
    for at, (row, their_row) in enumerate(zip(ours, theirs, strict=True)):
        if row != their_row:
            yield Check(MATRICES, at * len(row), row)
