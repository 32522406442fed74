"""The cipher checks itself: its answer is a word, and page 1 shows both determinants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, product

from solver.dictionary import six_letter_words
from solver.mods.yellow import (
    ALPHABET,
    ENTRIES,
    MODULUS,
    PAGES,
    Puzzle,
    Route,
    decrypt,
    determinant,
    is_invertible,
)


@dataclass(frozen=True)
class Evidence:
    """What is known beside the letters and the matrices."""

    routes: Sequence[Route] = field(hash=False)
    determinants: tuple[int | None, int | None] = (None, None)

    def faulty_pages(self, puzzle: Puzzle) -> list[int]:
        """The pages that cannot be as they were read."""
        contradicted = self.contradicted_pages(puzzle)
        return [p for p in PAGES if p in contradicted or not is_invertible(puzzle.page(p))]

    def contradicted_pages(self, puzzle: Puzzle) -> list[int]:
        pairs = zip(PAGES, self.determinants, strict=True)
        known = ((page, shown) for page, shown in pairs if shown is not None)
        return [page for page, shown in known if shown != determinant(puzzle.page(page))]

    def words(self, puzzle: Puzzle) -> dict[str, Route]:
        """The dictionary words that the puzzle can give."""
        return dict(_words(puzzle, self))


@lru_cache(maxsize=4096)
def _words(puzzle: Puzzle, evidence: Evidence) -> tuple[tuple[str, Route], ...]:
    routes = () if evidence.faulty_pages(puzzle) else evidence.routes
    texts = ((decrypt(puzzle, route), route) for route in routes)
    return tuple((text, route) for text, route in texts if text in six_letter_words())


@lru_cache(maxsize=16)
def repairs(puzzle: Puzzle, evidence: Evidence) -> tuple[Puzzle, ...]:
    """Every change of one value that leaves no page faulty."""
    faulty = evidence.faulty_pages(puzzle)
    changes = chain(
        () if faulty else _letter_changes(puzzle),
        *(_number_changes(puzzle, page) for page in faulty or PAGES),
    )
    return tuple(each for each in changes if each != puzzle and not evidence.faulty_pages(each))


def _letter_changes(puzzle: Puzzle) -> Iterator[Puzzle]:
    for index, letter in product(range(len(puzzle.text)), ALPHABET):
        yield replace(puzzle, text=puzzle.text[:index] + letter + puzzle.text[index + 1 :])


def _number_changes(puzzle: Puzzle, page: int) -> Iterator[Puzzle]:
    matrix = puzzle.page(page)
    for index, entry in product(range(ENTRIES), range(MODULUS)):
        changed = (*matrix[:index], entry, *matrix[index + 1 :])
        pages = (changed, puzzle.page3) if page == 2 else (puzzle.page2, changed)
        yield Puzzle(puzzle.text, *pages)
