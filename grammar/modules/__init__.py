"""One file for each module. Any in `base` or `mods` is found by itself, and defines MODULE."""

import pkgutil
from collections.abc import Collection
from importlib import import_module
from types import ModuleType

from grammar.api import Module
from grammar.modules import base, mods


def keys_in(folder: ModuleType) -> list[str]:
    return [each.name for each in pkgutil.iter_modules(folder.__path__)]


def all_modules(only: Collection[str] | None = None) -> tuple[Module, ...]:
    found = (
        import_module(f"{folder.__name__}.{key}").MODULE
        for folder in (base, mods)
        for key in keys_in(folder)
        if only is None or key in only
    )
    return tuple(sorted(found, key=lambda module: module.key))
