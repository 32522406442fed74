"""`ktane-voice solve`: one module from the command line, with no dialogue."""

import re
from argparse import Namespace

from grammar.events import Solved
from solver.edgework import PuzzleError, Totals, last_digit
from solver.mods import karnaugh, yellow
from solver.mods.yellow_checks import Evidence
from voice.display.printing import printer, warn


def solve_karnaugh(arguments: Namespace) -> None:
    counts = (arguments.batteries, arguments.indicators, arguments.ports)
    edgework = Totals(arguments.serial.strip().upper(), *counts)
    solution = karnaugh.solve(re.sub(r"[\s,;/|]", "", arguments.grid), edgework, arguments.rules)
    groups = " ".join(re.findall("....", solution.presses))
    answer = Solved("karnaugh", {"answer": solution.trits, "presses": solution.presses})
    _report(arguments, answer, f"{solution.trits}\nPress {groups}, then S.", solution.working)


def solve_yellow(arguments: Namespace) -> None:
    text = "".join(arguments.text.split()).upper()
    puzzle = yellow.Puzzle(text, _matrix(2, arguments.page2), _matrix(3, arguments.page3))
    yellow.check(puzzle)
    digit = None if arguments.serial is None else last_digit(arguments.serial.strip().upper())
    routes = yellow.routes(arguments.white, digit)
    if len(routes) > 1:
        words = Evidence(routes).words(puzzle)
        if len(words) != 1:
            found = f"could be {' or '.join(words)}" if words else "gives no word that I know"
            raise PuzzleError(f"This {found}; check it, and give both --white and --serial.")
        routes = list(words.values())
    word = yellow.decrypt(puzzle, routes[0])
    _report(arguments, Solved("yellow", {"answer": word}), word, yellow.working(puzzle, routes[0]))


def _matrix(page: int, text: str) -> yellow.Matrix:
    # A dash between two digits separates them. Any other is a minus sign.
    entries = re.sub(r"(?<=\d)\s?[-\u2013]\s?(?=\d)(?<!\s-)|[,;/|\[\]]", " ", text).split()
    for entry in entries:
        if not re.fullmatch(r"-?[0-9]{1,9}", entry):
            raise PuzzleError(f"Page {page} holds {entry!r}; give nine numbers from 0 to 25.")
    return tuple(map(int, entries))


def _report(arguments: Namespace, answer: Solved, plain: str, working: tuple[str, ...]) -> None:
    for step in working if arguments.explain else ():
        (warn if arguments.json else print)(step)
    if arguments.json:
        printer(as_json_lines=True)(answer)
    else:
        print(plain)
