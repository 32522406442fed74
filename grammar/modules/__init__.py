"""One file for each module. Any file here that defines MODULE is found by itself."""

import pkgutil
from importlib import import_module

from grammar.api import Module


def all_modules() -> tuple[Module, ...]:
    names = sorted(found.name for found in pkgutil.iter_modules(__path__))
    return tuple(import_module(f"{__name__}.{name}").MODULE for name in names)
