"""One file for each module. Any in `base` or `mods` is found by itself, and defines MODULE."""

import pkgutil
from importlib import import_module

from grammar.api import Module
from grammar.modules import base, mods


def all_modules() -> tuple[Module, ...]:
    found = (
        import_module(f"{folder.__name__}.{each.name}").MODULE
        for folder in (base, mods)
        for each in pkgutil.iter_modules(folder.__path__)
    )
    return tuple(sorted(found, key=lambda module: module.key))
