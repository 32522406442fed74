"""Results that take minutes to make, kept between runs."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

_T = TypeVar("_T")


def digest(recipe: object) -> str:
    """A file name for what is made from `recipe`."""
    return hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]


def cached(path: Path, make: Callable[[], _T]) -> _T:
    """The file appears whole or not at all."""
    if not path.exists():
        unfinished = path.with_suffix(".partial")
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(pickle.dumps(make()))
        unfinished.replace(path)
    return cast(_T, pickle.loads(path.read_bytes()))
