"""Bad input gets one line that names the cause, and a non-zero exit."""

import os
import re
import subprocess
import sys

import click
import pytest
from PIL import Image

from spellhelper.cli import COMMANDS, app


@pytest.fixture
def files(tmp_path, samples, monkeypatch):
    picture = (samples / "classic.png").read_bytes()
    contents = {
        "good.png": picture,
        "cut.png": picture[: len(picture) // 2],
        "empty.png": b"",
        "page.png": b"<html>404 not found</html>",
        "junk.bin": bytes(range(256)) * 4,
        "ragged.txt": b"CATS\nDOGS\nEMU\nPIGS\n",
        "board.txt": b"CAT\nDOG\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    Image.new("RGB", (400, 600), "white").save(tmp_path / "white.png")
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("read missing.png", 2, "missing.png does not exist"),
        ("read empty.png", 2, "is empty"),
        ("read cut.png", 2, "incomplete"),
        ("read page.png", 2, "not a board.*<html>"),
        ("read junk.bin", 2, "junk.bin"),
        ("read folder", 2, "is a folder"),
        ("read white.png", 3, "(?i)no board"),
        ("read ragged.txt", 2, "(?i)line 3"),
        ("read board.txt --fix 9,9=A", 2, "no cell 9,9"),
        ("read board.txt --fix A", 2, "ROW,COL=LETTER"),
        ("read good.png --region 9000,0,10,10", 2, "outside the picture"),
        ("read good.png --region 1,2,3", 2, "X,Y,W,H"),
        ("read \x1b[2J.png", 2, re.escape(r"\x1b[2J.png")),
        ("solve", 2, "Name a screenshot"),
        ("solve board.txt --rules chess", 2, "classic"),
        ("solve board.txt --words missing.txt", 2, "missing.txt"),
        ("solve good.png --out good.png", 2, "would overwrite"),
        ("solve board.txt --out board.txt", 2, r"\.png"),
        ("plan board.txt --time nan", 2, "seconds"),
        ("plan board.txt --goal win", 2, "survive"),
        ("capture --watch missing --no-overlay --words board.txt", 2, "Cannot watch"),
        ("capture --once --hint", 2, "leave out --once"),
        ("sovle", 2, "No such command"),
    ],
)
def test_bad_input(run, command, code, cause):
    outcome = run(*command.split())
    assert (outcome.code, outcome.out) == (code, "")
    (line,) = outcome.err.splitlines()
    assert re.search(cause, line)


@pytest.mark.skipif(sys.platform != "linux", reason="about X11 and Debian's packages")
@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(
    ("command", "env", "cause"),
    [
        ("capture", {}, "no display"),
        ("capture --once", {}, "no display"),
        ("solve --clipboard --words board.txt", {}, "no display"),
        ("capture", {"DISPLAY": "unix:/no/such/socket", "QT_QPA_PLATFORM": "none"}, "a window"),
    ],
)
def test_missing_parts_of_the_machine(command, env, cause):
    desktop = "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"
    bare = {name: value for name, value in os.environ.items() if name not in desktop}
    done = subprocess.run(
        [sys.executable, "-m", "spellhelper", *command.split()],
        env=bare | env,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 4
    (line,) = done.stderr.splitlines()
    assert cause in line


def test_doctor_names_each_fault_with_its_fix(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("spellhelper.capture.display.has_display", lambda: False)
    monkeypatch.setattr("spellhelper.capture.display.is_wayland", lambda: False)
    code, out, _ = run("doctor")
    assert code == 4
    assert re.search(r"FIX +Screen +There is no display", out)
    assert re.search(r"optional +Android +adb is not installed: run `.*install", out)
    assert re.search(r"ok +Words", out)


def test_every_help_has_an_example(run):
    commands = [[], *([name] for name in COMMANDS)]
    commands += [["words", name] for name in app.get_command(click.Context(app), "words").commands]
    for command in commands:
        assert re.search(r"Example.*:\n.*spellhelper ", run(*command, "--help").out), command


def test_bash_completes_options_and_their_values(need):
    need("bash")
    script = """
        eval "$(spellhelper completion bash)"
        COMP_WORDS=(spellhelper solve --rules p); COMP_CWORD=3
        _spellhelper_completion spellhelper; echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    done = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True
    )
    if b"not supported" in done.stderr:
        pytest.skip("this bash is older than 4.4")
    assert done.stdout.split() == [b"plus", b"puzzmo"]
