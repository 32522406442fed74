"""run.py, as far as it goes without installing anything."""

import platform
import re
import sysconfig
import tomllib

import pytest

import run


class InstallsError(Exception):
    pass


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Starts run.py on another computer, up to its first installing. Gives its refusal, if any."""

    def install(names):
        raise InstallsError

    def start(system, processor, version, minor):
        with monkeypatch.context() as other:
            other.setattr(platform, "system", lambda: system)
            # As on an ARM computer, whichever Python runs on it.
            other.setattr(
                platform, "machine", lambda: "ARM64" if system == "Windows" else processor
            )
            other.setattr(sysconfig, "get_platform", lambda: processor)
            other.setattr(platform, "release", lambda: version if system == "Darwin" else "6.1.0-9")
            other.setattr(platform, "libc_ver", lambda: ("", version if system == "Linux" else ""))
            other.setattr(run.sys, "version_info", (3, minor, 0))
            with pytest.raises((SystemExit, InstallsError)) as caught:
                run.main([])
        return str(caught.value)

    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "install_system_packages", install)
    return start


@pytest.mark.parametrize("minor", [10, 15])
def test_a_python_that_is_too_old_or_too_new_is_named(start, minor):
    assert f"3.11 to 3.14, and this is 3.{minor};" in start("Linux", "x86_64", "2.36", minor)


@pytest.mark.parametrize(
    ("computer", "words"),
    [
        (("Darwin", "arm64", "22.6.0", 13), "av has no build .* before macOS 14; update"),
        (("Darwin", "x86_64", "21.6.0", 13), "onnxruntime .* before macOS 13; update"),
        (("Darwin", "x86_64", "24.1.0", 14), r"Intel Mac, and this is 3\.14; install 3\.13"),
        (("Darwin", "x86_64", "24.1.0", 9), r"install 3\.13"),
        (("Windows", "win-arm64", "", 13), 'ARM Python on Windows; .*"64-bit"'),
        (("Windows", "win32", "", 13), '32-bit Python on Windows; .*"64-bit"'),
        (("Linux", "aarch64", "2.36", 11), "Linux on aarch64; use an x86-64"),
        (("Linux", "x86_64", "2.17", 11), r"glibc 2\.28"),
        (("Linux", "x86_64", "", 11), r"glibc 2\.28"),
    ],
)
def test_a_missing_wheel_is_named_before_anything_is_installed(start, computer, words):
    assert re.search(words, start(*computer))


@pytest.mark.parametrize(
    "computer",
    [
        ("Darwin", "arm64", "23.0.0", 14),
        ("Darwin", "x86_64", "22.1.0", 13),
        ("Windows", "win-amd64", "", 14),
        ("Linux", "x86_64", "2.28", 11),
    ],
)
def test_where_all_wheels_exist_it_installs(start, computer):
    assert not start(*computer)


def test_a_failed_installation_is_named_and_one_that_worked_goes_on(start):
    run.VENV.mkdir()
    assert f"Remove {run.VENV}" in start("Darwin", "x86_64", "24.1.0", 14)
    (run.VENV / "installed-0123456789ab").touch()
    assert not start("Linux", "aarch64", "2.36", 11)


def test_this_computer_can_install_it():
    assert run.missing_wheel(run.this_computer()) is None


def test_it_takes_the_same_pythons_as_the_package():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">=3.{run.OLDEST[1]},<3.{run.NEWEST[1] + 1}"


def test_only_its_own_words_are_kept_from_the_command():
    assert run.task_for(["demo", "--seed", "1"]).module == ["voice", "demo", "--seed", "1"]
    assert run.task_for(["test", "--quick", "-x"]).module == ["pytest", "-m", "not slow", "-x"]
    with pytest.raises(SystemExit, match="package windows"):
        run.task_for(["package", "amiga"])
