"""Builds dist/ktane-voice-windows.zip, on Linux and with no compiler."""

import asyncio
import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path

from models import catalogue, store
from release import licences
from voice.audio.neural_voice import file_name, phrases_folder
from voice.audio.synthesiser import Synthesiser
from voice.audio.takes import often_said, takes_of
from voice.hearing.engines.loading import fetch_with_progress
from voice.storage.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
ZIP = ROOT / "dist" / "ktane-voice-windows.zip"
MOST_BYTES = 250_000_000

_PYTHON = "3.11"
_LIBRARIES = {
    "bzip2": "libbz2.dll",
    "libexpat": "libexpat.dll",
    "libffi": "ffi-*.dll",
    "liblzma": "liblzma.dll",
    "libsqlite": "sqlite3.dll",
    "libzlib": "zlib.dll",
    "openssl": "lib*-x64.dll",
}
"""What Python's own modules load, by conda package."""
_SHIPPED = ("python", "ucrt", "vc14_runtime", "vcomp14", *_LIBRARIES)
_UNUSED = ("__pycache__", "site-packages", "test", "idlelib", "ensurepip", "tkinter", "turtledemo")
_LEFT_OUT = (
    # It holds the path of this build.
    "ktane_voice-*/direct_url.json",
    "*.chm",
    "spellchecker/resources/[!e]*.gz",
    "spellchecker/resources/e[!n]*.gz",
)


def install_for_windows(target: Path, *requirements: str | Path) -> None:
    platform = ["--python-platform", "windows", "--python-version", _PYTHON]
    flags = ["--quiet", "--only-binary", ":all:", "--link-mode", "copy", "--target", str(target)]
    _python("uv", "pip", "install", "--python", sys.executable, *platform, *flags, *requirements)
    shutil.rmtree(target / "bin", ignore_errors=True)


def build(work: Path) -> Path:
    folder = work / "zip" / "ktane-voice"
    site_packages = folder / "python" / "Lib" / "site-packages"
    asyncio.run(_fetch_runtime(work / "runtime"))
    _add_python(work / "runtime", folder / "python")
    # Vosk needs srt, which is published only as source.
    flags = ["--quiet", "--use-pep517", "--no-deps", "--wheel-dir", str(work / "wheels")]
    _python("pip", "wheel", *flags, "srt", ROOT)
    (ours,) = (work / "wheels").glob("ktane_voice-*.whl")
    install_for_windows(site_packages, "--find-links", work / "wheels", ours)
    for path in (path for pattern in _LEFT_OUT for path in site_packages.glob(pattern)):
        path.unlink()
    _add_models(folder / "models")
    _add_launcher(folder / "ktane-voice.exe")
    licences.gather(folder / "licences", work / "runtime", _SHIPPED, site_packages)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(ROOT / "release" / "README.txt", folder)
    shutil.copy(ROOT / "models" / "MODEL_CARD.md", folder / "models")
    shutil.copytree(ROOT / "docs", folder / "docs")
    return Path(shutil.make_archive(str(work / ZIP.stem), "zip", folder.parent))


def _python(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *map(str, words)], check=True)


async def _fetch_runtime(prefix: Path) -> None:
    """conda-forge has both Python and Microsoft's C++ runtime as plain archives."""
    import rattler

    wanted = [f"python {_PYTHON}.*", "vc14_runtime"]
    records = await rattler.solve(["conda-forge"], wanted, platforms=["win-64", "noarch"])
    shipped = [record for record in records if record.name.normalized in _SHIPPED]
    await rattler.install(shipped, prefix, platform=rattler.Platform("win-64"), show_progress=False)


def _add_python(runtime: Path, target: Path) -> None:
    shutil.copytree(runtime / "Lib", target / "Lib", ignore=shutil.ignore_patterns(*_UNUSED))
    unused = shutil.ignore_patterns("_test*", "_tkinter*", "*.pdb")
    shutil.copytree(runtime / "DLLs", target / "DLLs", ignore=unused)
    for path in (runtime / "python.exe", *runtime.glob("*.dll")):
        shutil.copy(path, target)
    for pattern in _LIBRARIES.values():
        for path in (runtime / "Library" / "bin").glob(pattern):
            shutil.copy(path, target / "DLLs")


def _add_models(target: Path) -> None:
    for model in (catalogue.WHISPER, catalogue.VOICE):
        if not store.is_current(model):
            fetch_with_progress(model)
        store.verify(model)
        shutil.copytree(model.folder, target / model.name)
    synthesiser, phrases = Synthesiser(), phrases_folder()
    for text in synthesiser.warm_up():
        next(synthesiser.stream(text, Settings().rate))
    (target / phrases.name).mkdir()
    for text in often_said():
        shutil.copy(phrases / file_name(takes_of(text)[0]), target / phrases.name)


def _add_launcher(path: Path) -> None:
    """distlib's launcher runs the zip that follows it, with the Python that its #! line names."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.write(ROOT / "release" / "launcher.py", "__main__.py")
    interpreter = b"#!<launcher_dir>\\python\\python.exe -I\r\n"
    path.write_bytes((files("distlib") / "t64.exe").read_bytes() + interpreter + script.getvalue())


def main() -> None:
    ZIP.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ZIP.parent) as work:
        built = build(Path(work))
        size = built.stat().st_size
        if size > MOST_BYTES:
            sys.exit(f"The zip has grown to {size / 1e6:.0f} MB, past {MOST_BYTES / 1e6:.0f} MB.")
        built.replace(ZIP)
    print(f"{ZIP} ({size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
