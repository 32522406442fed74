"""Sets up all that is needed in .venv, then runs the assistant, or with `test` the tests.

It needs only Python. On Debian and its kin it also installs the system libraries, with sudo.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST, NEWEST = (3, 11), (3, 14)
SYSTEM_PACKAGES = ["ca-certificates", "libportaudio2", "libasound2-plugins", "espeak-ng"]
TEST_PACKAGES = ["pulseaudio", "pulseaudio-utils", "flite", "chromium", "xvfb"]


def run(*command: str | Path) -> None:
    # Set-up talks on stderr, so that `--json` keeps stdout to itself.
    status = subprocess.call(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=sys.stderr)
    if status:
        sys.exit(f"Set-up failed at `{' '.join(map(str, command))}`; see above, then try again.")


def install_system_packages(names: list[str]) -> None:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    if subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode:
        names = [*names, f"python3.{sys.version_info.minor}-venv"]
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}"]
    missing = [
        name
        for name in names
        if not subprocess.run([*query, name], capture_output=True).stdout.startswith(b"installed")
    ]
    if not missing:
        return
    if os.geteuid() and not shutil.which("sudo"):
        sys.exit(
            f"System packages are missing; as root, run `apt-get install {' '.join(missing)}`."
        )
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    run(*apt, "update", "-qq")
    run(*apt, "install", "-qq", "--no-install-recommends", *missing)


def install_project(extras: str) -> None:
    """Skipped while pyproject.toml is unchanged, so that later starts need no network."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{digest[:12]}"
    if stamp.exists() and extras in stamp.read_text(encoding="utf-8"):
        return
    print("Installing into .venv; this takes a minute or two, once.", file=sys.stderr)
    run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}")
    stamp.write_text(extras, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        oldest, newest, this = (f"{v[0]}.{v[1]}" for v in (OLDEST, NEWEST, sys.version_info))
        sys.exit(
            f"ktane-voice needs Python {oldest} to {newest}, and this is {this}; "
            f"install {newest} from python.org, and start run.py with that."
        )
    testing = arguments[:1] == ["test"]
    quick = testing and "--quick" in arguments
    if quick:
        arguments = [*(word for word in arguments if word != "--quick"), "-m", "not slow"]
    install_system_packages(SYSTEM_PACKAGES + TEST_PACKAGES * (testing and not quick))
    install_project("[test]" if testing else "")
    module = ["pytest", *arguments[1:]] if testing else ["voice", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    if testing:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:
            return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
