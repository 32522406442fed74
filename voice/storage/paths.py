"""Paths as people write them where no shell expands them: in a file, a variable or cmd.exe."""

import os
import re
from pathlib import Path

_VARIABLE = re.compile(r"(\$\w+|\$\{\w+\}|%\w+%)(?=[/\\]|$)")


def expanded(text: str) -> str:
    """With a leading `~` or variable filled in. Raises a ValueError if it cannot be a path."""
    if b"\0" in os.fsencode(text):
        raise ValueError("no path can hold a zero byte")
    if variable := _VARIABLE.match(text):
        text = os.path.expandvars(variable[0]) + text[variable.end() :]
    # `~old.txt` is a file's name, and nobody's home.
    if Path(text).parts[:1] != ("~",) or not text.startswith("~"):
        return text
    try:
        return str(Path(text).expanduser())
    except RuntimeError as error:
        raise ValueError("there is no home folder for its `~`") from error
