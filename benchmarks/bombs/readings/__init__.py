"""How the player reads each mod out. A function bears its module's key, and knows no rule.

It is given what a puzzle shows, and the list of answers, which grows as it yields its lines.
"""

import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module
from inspect import getmembers, isgeneratorfunction

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import Talk

READINGS: dict[str, Callable[[Talk, Facts, list[str]], Iterator[str]]] = {
    key: function
    for file in pkgutil.iter_modules(__path__)
    for key, function in getmembers(import_module(f"{__name__}.{file.name}"), isgeneratorfunction)
    if not key.startswith("_")
}
