"""Gathers the licence of everything that a download holds."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GPL = Path("/usr/share/common-licenses/GPL-3")
"""Debian and its kin keep it here, and PyAV's wheel lacks it."""
_OPENING = """\
The work of others in this download. Its licence texts are in the folder of the same name, and
Apache-2.0.txt and GPL-3.0.txt serve those that bring no text. The models are converted, and some
unused files are left out; all else is unchanged, and its source is at the address given.

models/whisper-base-encoder: from whisper-base, by OpenAI; Apache-2.0; cut down and retrained
    https://huggingface.co/openai/whisper-base
models/piper-ljspeech-medium: by Bryce Beattie, from the LJ Speech data set; public domain
    https://huggingface.co/rhasspy/piper-voices
python/Lib/site-packages/av.libs: FFmpeg as PyAV builds it, with x264 and x265; GPL-3.0-or-later
    https://github.com/PyAV-Org/pyav-ffmpeg
ktane-voice.exe: the launcher of distlib, by Vinay Sajip; PSF-2.0, as in python
    https://github.com/pypa/distlib
"""


def gather(folder: Path, runtime: Path, shipped: Iterable[str], site_packages: Path) -> None:
    """`runtime` is a conda environment, of whose packages those named are shipped."""
    folder.mkdir()
    entries = [_conda(folder, runtime, name) for name in shipped]
    wheels = sorted(distributions(path=[str(site_packages)]), key=lambda each: each.name.lower())
    entries += [_wheel(folder, wheel) for wheel in wheels]
    shutil.copy(folder / "openssl" / "LICENSE.txt", folder / "Apache-2.0.txt")
    shutil.copy(_GPL, folder / "GPL-3.0.txt")
    (folder / "INDEX.txt").write_text(_OPENING + "".join(entries), "utf-8", newline="\r\n")


def _conda(folder: Path, runtime: Path, name: str) -> str:
    (path,) = (runtime / "conda-meta").glob(f"{name}-[0-9]*.json")
    record = json.loads(path.read_bytes())
    info = Path(record["extracted_package_dir"]) / "info"
    about = json.loads((info / "about.json").read_bytes())
    for text in info.glob("licenses"):
        shutil.copytree(text, folder / name)
    return f"{name} {record['version']}: {record['license']}\n    {about.get('home', '')}\n"


def _wheel(folder: Path, wheel: Distribution) -> str:
    for file in wheel.files or ():
        if _LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyi"):
            target = folder / wheel.name / "-".join(file.parts[1:] or file.parts)
            target.parent.mkdir(exist_ok=True)
            shutil.copy(str(file.locate()), target)
    links = [*wheel.metadata.get_all("Home-page", []), *wheel.metadata.get_all("Project-URL", [])]
    address = links[0].rpartition(" ")[2] if links else ""
    return f"{wheel.name} {wheel.version}: {next(_names(wheel), 'see its text')}\n    {address}\n"


def _names(wheel: Distribution) -> Iterator[str]:
    fields = wheel.metadata
    yield from fields.get_all("License-Expression", [])
    classifiers = fields.get_all("Classifier", [])
    yield from (line.rpartition(":: ")[2] for line in classifiers if line.startswith("License"))
    yield from (text.splitlines()[0] for text in fields.get_all("License", []) if text)
