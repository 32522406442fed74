"""Password."""

from dataclasses import replace
from random import Random
from string import ascii_uppercase

from grammar.api import *
from grammar.words.values import LETTER
from solver.base import password
from solver.base.password import COLUMNS, LETTERS_A_COLUMN


def _columns(cells: Cells) -> list[set[str]]:
    return [set(map(str, filled(row))) for row in LETTERS.rows_of(cells)]


LETTERS = word_slot(
    "letters",
    rows(
        COLUMNS,
        LETTERS_A_COLUMN,
        "column|slot|position|letter|wheel|spinner|dial|spot|space|reel|box",
    ),
    question="First column?",
    distinct=True,
)


def play(bomb: Bomb) -> Steps:
    entry = bomb.entry(LETTERS)
    columns = _columns(entry.cells)
    words = password.candidates(columns)
    read = [at for at, letters in enumerate(columns) if len(letters) == LETTERS_A_COLUMN]
    if not words:
        # The likeliest slip is in the column without which most words would fit.
        at = max(
            read, key=lambda at: len(password.candidates([*columns[:at], (), *columns[at + 1 :]]))
        )
        yield Ask(LETTERS, "No word fits.", start=at * LETTERS_A_COLUMN)
    if len(words) > 1:
        unread = [at for at in range(COLUMNS) if at not in read]
        begun = [at for at in unread if columns[at]]
        if not unread:
            yield Ask(LETTERS, f"It could be {' or '.join(words).lower()}.", start=0)
        at = password.best_column(words, begun or unread) if read else (begun or unread)[0]
        yield Ask(LETTERS, start=at * LETTERS_A_COLUMN if entry.values else None)
    rivals = (password.candidates(_columns(draft.cells)) for draft in entry.close_drafts)
    if any(others and others != words for others in rivals) or entry.draft.shaky:
        yield from bomb.doubts(LETTERS)
    (word,) = words
    used = ", ".join(f"{spoken(word[at])} in column {at + 1}" for at in read[:3])
    working = because(f"no other word fits: {used}" + ", and so on" * (len(read) > 3))
    yield Tell(word, spoken_run(word).capitalize(), f"{word.capitalize()}.", working=working)


def picture(scene: Scene) -> list[Panel]:
    word = "".join(scene.answers)
    columns = (
        [replace(tile, mark="set" * (tile.text == word[at])) if word else tile for tile in column]
        for at, column in enumerate(Panel.of("", scene.tiles(LETTERS), LETTERS_A_COLUMN).rows)
    )
    return [Panel("columns", tuple(zip(*columns, strict=True)))]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    word, columns = random.choice(password.WORDS), list[list[str]]()
    while password.candidates(columns) != [word]:
        others = (
            random.sample(ascii_uppercase.replace(letter, ""), LETTERS_A_COLUMN - 1)
            for letter in word
        )
        columns = [sorted([letter, *rest]) for letter, rest in zip(word, others, strict=True)]
    return [{LETTERS: [letter for column in columns for letter in column]}]


MODULE = Module(
    **described(__file__),
    slots=(LETTERS,),
    play=play,
    phrases=choice(
        idiom(
            series("back|wraps|loops|round|around to", muted(LETTER)), "green screen|display|lcd"
        ),
        *(series(means(Part(Axis.ROW, at), said(at + 1)), LETTER) for at in range(COLUMNS)),
    ),
    deal=deal,
    picture=picture,
)
