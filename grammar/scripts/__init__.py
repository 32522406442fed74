"""One file for each module. Any file here that defines SCRIPT is found by itself."""

import pkgutil
from importlib import import_module

from grammar.script import Script


def all_scripts() -> tuple[Script, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    files = (import_module(f"{__name__}.{name}") for name in names)
    return tuple(file.SCRIPT for file in files if hasattr(file, "SCRIPT"))
