"""The set-up script, with its steps recorded and not run, and each system's install commands."""

import os
import platform
import signal
import subprocess
import sys

import pytest

from scripts import run as script
from spellhelper.system import install_command, pip_command, qt_remedy


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Each step as a line. One that holds a word of `steps.failing` fails."""

    class Steps(list):
        failing = ()

    def succeeds(command):
        recorded.append(line := " ".join(command))
        script.VENV.mkdir(exist_ok=True)
        return not any(word in line for word in recorded.failing)

    recorded = Steps()
    monkeypatch.setattr(script, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(script, "succeeds", succeeds)
    monkeypatch.setattr(script, "hand_over", lambda _: 0)
    monkeypatch.setattr(script.shutil, "which", lambda _: script.VENV.exists())
    return recorded


def test_playing_installs_wheels_with_heic_in_view_and_only_once(steps):
    assert script.main(["solve"]) == script.main(["plan"]) == 0
    create, install = steps
    assert "-m venv" in create
    assert "--only-binary=:all:" in install and "--quiet" not in install
    assert install.endswith("[heic]")


def test_a_failed_install_is_tried_again(steps):
    steps.failing = ["pip install"]
    for _ in range(2):
        with pytest.raises(script.StepError, match="no wheel"):
            script.main(["solve"])


def test_a_python_without_wheels_gives_way_to_one_with_them(steps, monkeypatch):
    monkeypatch.setattr(script, "NEWEST_PYTHON", (3, 10))
    script.main(["solve"])
    assert any(f"--python {script.SPARE_PYTHON}" in step for step in steps)


def test_on_windows_ctrl_c_is_left_to_the_command(monkeypatch):
    def interrupted(command):
        signal.raise_signal(signal.SIGINT)
        return subprocess.CompletedProcess(command, 7)

    before = signal.getsignal(signal.SIGINT)
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", interrupted)
        patch.setattr(os, "name", "nt")
        try:
            code = script.hand_over(["python"])
        except KeyboardInterrupt:
            code = None
        finally:
            signal.signal(signal.SIGINT, before)
    assert code == 7


@pytest.mark.parametrize(
    ("kind", "release", "command"),
    [
        ("win32", {}, "winget install -e --id Google.PlatformTools"),
        ("darwin", {}, "brew install --cask android-platform-tools"),
        ("linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "sudo apt install adb"),
        ("linux", {"ID": "rocky", "ID_LIKE": "rhel fedora"}, "sudo dnf install android-tools"),
        ("linux", {"ID": "manjaro", "ID_LIKE": "arch"}, "sudo pacman -S android-tools"),
        ("linux", {"ID": "sles", "ID_LIKE": "suse"}, "sudo zypper install android-tools"),
    ],
)
def test_each_system_gets_its_own_command(monkeypatch, kind, release, command):
    monkeypatch.setattr(sys, "platform", kind)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    assert install_command("adb") == command
    assert ("pip install" in qt_remedy()) == (kind != "linux")


def test_pip_advice_names_this_python(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my games/.venv/bin/python")
    assert pip_command("pillow-heif").startswith('"/my games/.venv/bin/python" -m pip install')
