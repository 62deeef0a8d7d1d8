"""grim as a stand-in program, and the portal as a stand-in on a private session bus."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from spellhelper import SetupError
from spellhelper.capture import wayland
from spellhelper.capture.feeds import WaylandFeed

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Wayland is Linux's")

NOT_WLROOTS = 'sys.exit("compositor doesn\'t support wlr-screencopy-unstable-v1")'
BUS = """<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


class Portal(threading.Thread):
    """Gives each request the next of its `answers`, before it replies to the call itself."""

    def __init__(self, picture, file):
        from jeepney import message_bus
        from jeepney.io.blocking import open_dbus_connection

        super().__init__()
        self.picture, self.file, self.answers, self.interactive = picture, file, [0], []
        self.connection, self.ended = open_dbus_connection(), threading.Event()
        self.permissions = {}
        for name in "portal.Desktop", "impl.portal.PermissionStore":
            self.connection.send_and_get_reply(message_bus.RequestName(f"org.freedesktop.{name}"))

    def run(self):
        while not self.ended.is_set():
            with suppress(TimeoutError):
                self.answer(self.connection.receive(timeout=0.05))
        self.connection.close()

    def answer(self, call):
        from jeepney import DBusAddress, HeaderFields, new_method_return, new_signal

        method = call.header.fields.get(HeaderFields.member)
        if method == "Lookup":
            self.connection.send(new_method_return(call, "a{sas}v", (self.permissions, ("y", 0))))
        if method != "Screenshot":
            return
        _parent, options = call.body
        token, sender = options["handle_token"][1], call.header.fields[HeaderFields.sender]
        assert re.fullmatch(r"\w+", token)
        self.interactive.append(options["interactive"][1])
        answer, results = self.answers.pop(0), {}
        if answer == 0:
            shutil.copy(self.picture, self.file)
            results = {"uri": ("s", self.file.as_uri())}
        path = f"/org/freedesktop/portal/desktop/request/{sender[1:].replace('.', '_')}/{token}"
        request = DBusAddress(path, interface="org.freedesktop.portal.Request")
        self.connection.send(new_signal(request, "Response", "ua{sv}", (answer, results)))
        self.connection.send(new_method_return(call, "o", (path,)))


@pytest.fixture(autouse=True)
def bus(need, tmp_path, monkeypatch):
    """A Wayland session whose bus can start no real service."""
    need("dbus-daemon")
    (tmp_path / "bus.conf").write_text(BUS)
    command = ["dbus-daemon", f"--config-file={tmp_path}/bus.conf", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
        yield
        daemon.terminate()


@pytest.fixture
def portal(program, samples, tmp_path):
    running = Portal(samples / "puzzmo.png", tmp_path / "Capture d'écran 1.png")
    running.start()
    yield running
    running.ended.set()
    running.join()


def test_one_capture_goes_through_the_portal_and_leaves_no_file(
    portal, program, run, word_file, tower, monkeypatch
):
    program("grim", NOT_WLROOTS)
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{os.defpath}")
    outcome = run("capture", "--once", "--json", "--words", word_file)
    assert outcome.json["board"]["rows"] == list(tower.rows)
    assert portal.interactive == [False]
    assert not portal.file.exists()


def test_where_consent_cannot_be_asked_the_desktops_dialog_opens(portal):
    portal.answers = [2, 0]
    assert wayland.screenshot().any()
    assert portal.interactive == [False, True]


def test_deny_opens_no_other_dialog(portal):
    portal.answers, portal.permissions = [2, 2], {"": ["no"]}
    for _ in range(2):
        with pytest.raises(SetupError, match="privacy settings"):
            wayland.screenshot()
    assert portal.interactive == [False, False]


@pytest.mark.parametrize("answers", [[1], [2, 1], [2, 2]])
def test_a_refusal_is_final(portal, answers):
    portal.answers = list(answers)
    with pytest.raises(SetupError, match=r"allow it.*solve FILE"):
        wayland.screenshot()
    assert len(portal.interactive) == len(answers)


@pytest.mark.parametrize("has_bus", [True, False])
def test_a_missing_portal_is_named(program, monkeypatch, has_bus):
    if not has_bus:
        monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS")
    with pytest.raises(SetupError, match=r"Wayland's desktop portal.*xdg-desktop-portal"):
        wayland.screenshot()


@pytest.mark.parametrize(
    ("grim", "cause"),
    [
        (None, "grim is not installed"),
        (NOT_WLROOTS, "grim: compositor doesn't support"),
        ("from PIL import Image; Image.new('RGB', (9, 9)).save(out, 'PNG')", "black"),
    ],
)
def test_live_capture_without_a_working_grim_leads_to_tab_sharing(program, grim, cause):
    if grim:
        program("grim", grim)
    with pytest.raises(SetupError, match=f"{cause}.*serve") as raised:
        WaylandFeed()
    assert raised.value.code == "no-live-capture"


def test_doctor_names_the_route(portal, program, run, samples, monkeypatch):
    from spellhelper.cli import doctor

    monkeypatch.setattr(doctor, "CHECKS", [c for c in doctor.CHECKS if c.name == "Screen"])
    program("grim", NOT_WLROOTS)
    assert "through the desktop portal" in run("doctor").out
    program("grim", f"out.write(open({str(samples / 'puzzmo.png')!r}, 'rb').read())")
    assert "through grim" in run("doctor").out
    assert len(portal.interactive) == 1
