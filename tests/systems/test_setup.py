"""The set-up script, with its steps recorded and not run, and each system's install commands."""

import os
import platform
import re
import signal
import subprocess
import sys

import pytest

from scripts import run as script
from spellhelper.system.packages import install_command, pip_command, qt_remedy


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Each step as a line. One that holds a word of `steps.failing` fails."""

    class Steps(list):
        failing = ()

    def call(_what, command, remedy=""):
        recorded.append(line := " ".join(command))
        script.VENV.mkdir(exist_ok=True)
        if any(word in line for word in recorded.failing):
            raise script.StepError(remedy)

    recorded = Steps()
    monkeypatch.setattr(script, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(script, "call", call)
    monkeypatch.setattr(script, "start_installing_tesseract", lambda: None)
    monkeypatch.setattr(script, "install_with_apt", lambda names: recorded.append("apt"))
    monkeypatch.setattr(script, "hand_over", lambda _: 0)
    monkeypatch.setattr(script.shutil, "which", lambda _: script.VENV.exists())
    return recorded


def test_playing_installs_wheels_with_heic_and_without_qt_only_once(steps):
    for command in "solve", "plan", "gui", "capture --once":
        assert script.main(command.split()) == 0
    create, packages, project = steps
    assert "-m venv" in create and "--no-deps" in project
    assert all(name in packages for name in ("--only-binary=:all:", "numba", "pillow-heif"))
    assert "pyside" not in packages


def test_the_overlay_brings_the_part_of_qt_that_it_needs(steps):
    libraries = script.VENV / "lib/python3.13/site-packages/PySide6/Qt/lib"
    (libraries.parent / "qml/QtQuick").mkdir(parents=True)
    libraries.mkdir()
    for name in "Widgets", "Quick":
        (libraries / f"libQt6{name}.so.6").touch()
    script.main(["capture"])
    assert "pyside6-essentials" in steps[-2] and steps[-1] == "apt"
    assert [path.name for path in libraries.parent.rglob("*")] == ["lib", "libQt6Widgets.so.6"]


def test_a_steps_log_is_shown_and_kept_only_if_it_fails(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(script.tempfile, "tempdir", str(tmp_path))
    script.call("a thing", [sys.executable, "-c", "print('chatter')"])
    assert re.fullmatch(r"Setting up a thing\.+ done\.\n", capsys.readouterr().err)
    with pytest.raises(script.StepError) as failure:
        script.call("a thing", [sys.executable, "-c", "exit('no wheel')"])
    (log,) = tmp_path.glob("*.log")
    assert str(log) in str(failure.value)
    assert "no wheel" in log.read_text() and "no wheel" in capsys.readouterr().err


def test_a_stuck_installer_of_tesseract_does_not_hold_up_the_command(steps, monkeypatch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stuck:
        monkeypatch.setattr(script, "start_installing_tesseract", lambda: stuck)
        monkeypatch.setattr(script, "TESSERACT_SECONDS", 0)
        assert script.main(["solve"]) == 0
        assert stuck.poll() is None
        stuck.kill()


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
