"""A machine that fails under a command gives one line and exit code 4."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import mss
import pytest

from spellhelper import SetupError, storage
from spellhelper.capture.screen import DesktopScreen
from spellhelper.cli import doctor

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full, ulimit or Xvfb")


def in_shell(line, *arguments):
    command = ["sh", "-c", line, "sh", sys.executable, "-m", "spellhelper", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board.txt").write_text("CAT\nDOG\n")
    return tmp_path / "board.txt"


@on_linux
@pytest.mark.parametrize("command", ["solve", "find", "find --json", "solve --help"])
def test_output_on_a_full_disk(board, command):
    done = in_shell('"$@" >/dev/full', *command.split(), board, "--words", board)
    assert (done.returncode, "Traceback" in done.stderr) == (4, False)
    assert done.stderr.splitlines()[-1].startswith("Error: Cannot write the output (No space")


@on_linux
@pytest.mark.parametrize("streams", ["2>/dev/full", "2>&-", ">&-"])
def test_a_result_needs_neither_notes_nor_a_reader(board, streams):
    done = in_shell(f'"$@" {streams}', "find", board, "--words", board, "--json")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@on_linux
def test_a_file_size_limit_loses_nothing(run, home):
    run("words", "ban", "cat")
    before = {file: file.read_bytes() for file in home.glob("data/*")}
    done = in_shell('ulimit -f 0; "$@"', "words", "ban", "dog")
    assert (done.returncode, done.stderr.count("\n")) == (4, 1)
    assert {file: file.read_bytes() for file in home.glob("data/*")} == before


@pytest.mark.parametrize("name", ["n" * 300, "folder", "file/below"])
def test_a_path_that_cannot_be_written(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="Cannot write"):
        storage.write_atomically(tmp_path / name, b"")


def test_a_record_keeps_a_file_name_that_is_not_unicode(tmp_path):
    with storage.editing_record(tmp_path / "record.json", 1) as record:
        record["source"] = "caf\udce9.png"
    assert storage.read_record(tmp_path / "record.json", 1) == record


@on_linux
@pytest.mark.parametrize("flags", ["--no-overlay", "--no-overlay --json", "--json"])
def test_the_x_server_ends_during_live_capture(need, warm_home, board, flags):
    need("Xvfb")
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "640x480x24"]
    capture = [sys.executable, "-m", "spellhelper", "capture", "--words", board, *flags.split()]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        desktop = {"XDG_SESSION_TYPE": "x11", "QT_QPA_PLATFORM": "xcb"}
        env = os.environ | desktop | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        with subprocess.Popen(
            capture, env=env, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as live:
            try:
                next(line for line in live.stderr if "board" in line)  # It is looking for one.
                server.terminate()
                code = live.wait(120)
            finally:
                server.terminate()
                live.kill()
            said = live.stderr.read()
    assert (code, "Traceback" in said) == (4, False)
    assert said.splitlines()[-1].startswith("Error: The display has closed")


@on_linux
@pytest.mark.parametrize("failure", [mss.ScreenShotError, AssertionError, ValueError])
def test_the_x_server_ends_while_mss_connects(monkeypatch, failure):
    monkeypatch.setattr("spellhelper.capture.display.require_display", lambda: None)
    monkeypatch.setattr(mss, "MSS", Mock(side_effect=[Mock(monitors=[]), failure("gone")]))
    with closing(DesktopScreen()) as screen, pytest.raises(SetupError, match="display has closed"):
        screen.grab_all()


def test_doctor_has_advice_when_qt_ends_in_silence(run, monkeypatch):
    monkeypatch.setattr("spellhelper.capture.display.has_display", lambda: True)
    monkeypatch.setattr(doctor, "_OPEN_QT", "import os; os._exit(3)")
    monkeypatch.setattr(doctor, "CHECKS", [c for c in doctor.CHECKS if c.name == "Qt"])
    outcome = run("doctor")
    assert outcome.code == 4
    assert "code 3" in outcome.out and "mend Qt with `" in outcome.out


def test_downloads_trust_the_systems_own_certificates(monkeypatch):
    import truststore

    from spellhelper.words import wordnik

    contexts = []

    def urlopen(_address, timeout, context):
        contexts.append(context)
        return Path(__file__).open("rb")

    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    with pytest.raises(SetupError, match="checksum"):
        wordnik.install()
    assert isinstance(contexts[0], truststore.SSLContext) and contexts[0].check_hostname
