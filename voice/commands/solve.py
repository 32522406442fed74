"""`ktane-voice solve`: one module from the command line, with no dialogue."""

import re
from argparse import Namespace

from grammar.events import Solved
from solver.edgework import PuzzleError, Totals, last_digit
from solver.mods import karnaugh
from solver.mods.ciphers import three_by_three
from solver.mods.ciphers.checking import words
from solver.mods.ciphers.hill import Matrix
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
    pages = _matrix(2, arguments.page2), _matrix(3, arguments.page3)
    three_by_three.check(text, *pages)
    cipher, shown, first = three_by_three.CIPHER, (text, *pages, "", ""), None
    if arguments.serial is not None:
        first = three_by_three.page_applied_first(last_digit(arguments.serial.strip().upper()))
    keys = [k for k in cipher.keys if arguments.white in (None, k[0]) and first in (None, k[1])]
    if len(keys) > 1:
        found = words(cipher, shown, tuple(keys))
        if len(found) != 1:
            names = " or ".join(each.word for each in found)
            outcome = f"could be {names}" if found else "gives no word that I know"
            raise PuzzleError(f"This {outcome}; check it, and give both --white and --serial.")
        keys = [found[0].key]
    *_, word = cipher.decrypt(*shown, *keys[0])
    working = three_by_three.working(shown, keys[0])
    _report(arguments, Solved("yellow", {"answer": word}), word, working)


def _matrix(page: int, text: str) -> Matrix:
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
