"""Run spellhelper on a real Wayland desktop: headless sway, with the portal on a private bus.

    sudo apt install sway swaybg grim wl-clipboard dbus pipewire xdg-desktop-portal \\
        xdg-desktop-portal-wlr xdg-desktop-portal-gtk
    python -m scripts.check_sway

sway's portal calls grim itself, so "no grim" means none on spellhelper's own PATH.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.common import ROOT
from benchmarks.rig.desktop import wait_for
from scripts.checklist import Checklist
from spellhelper.board import Board

PICTURE = ROOT / "samples/puzzmo.png"
ROWS = list(Board.from_text((ROOT / "samples/puzzmo.txt").read_text()).rows)
SPELLHELPER = (sys.executable, "-m", "spellhelper")
NOBODY = 65534
HEADLESS = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}


@contextmanager
def running(*command: str, **options: Any) -> Iterator[subprocess.Popen[str]]:
    """A program in a process group of its own, which ends with the block."""
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, text=True, process_group=0, **streams | options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def wayland_desktop(folder: Path) -> Iterator[dict[str, str]]:
    """The environment of a desktop whose wallpaper is the sample game."""
    env = {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "XDG_CURRENT_DESKTOP": "sway",
        "XDG_SESSION_TYPE": "wayland",
        **dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "SPELLHELPER_HOME"), str(folder)),
    }
    wallpaper, config = shutil.copy(PICTURE, folder), folder / "sway.conf"
    config.write_text(
        f"output * mode 1920x1080 bg {wallpaper} fit #ffffff\n"
        "gaps left 1400\n"  # Windows stay clear of the game.
        "xwayland disable\n"
    )
    owner: dict[str, int] = {}
    if os.geteuid() == 0:  # sway does not run as root.
        owner = {"user": NOBODY, "group": NOBODY}
        os.chown(folder, NOBODY, NOBODY)
    with ExitStack() as stack:
        stack.enter_context(running("sway", "-c", str(config), env=env | HEADLESS, **owner))
        env["WAYLAND_DISPLAY"] = wait_for(lambda: next(folder.glob("wayland-?"), None)).name
        daemon = "dbus-daemon", "--session", "--print-address", f"--address=unix:path={folder}/bus"
        bus = stack.enter_context(running(*daemon, env=env, stdout=subprocess.PIPE))
        assert bus.stdout
        env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        stack.enter_context(running("pipewire", env=env))  # The bus starts the portals on demand.
        wait_for((folder / "pipewire-0").exists)
        yield env


def output(env: dict[str, str], *arguments: str) -> str:
    done = subprocess.run([*SPELLHELPER, *arguments], env=env, capture_output=True, text=True)
    return done.stdout or done.stderr


def shows_board(text: str) -> bool:
    return text.startswith("{") and json.loads(text)["board"]["rows"] == ROWS


def first_live_line(env: dict[str, str], *flags: str, wanted: str) -> tuple[str, int]:
    """The first line of a live capture that holds some text, and the exit code after Ctrl+C."""
    command = "timeout", "--preserve-status", "120", *SPELLHELPER, "capture", *flags
    with running(*command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as live:
        assert live.stdout
        line = next((line for line in live.stdout if wanted in line), "")
        live.send_signal(signal.SIGINT)
        return line, live.wait()


def main() -> int:
    checks = Checklist()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "bin").mkdir()
        for program in "timeout", "tesseract":
            if found := shutil.which(program):
                (folder / "bin" / program).symlink_to(found)
        with wayland_desktop(folder) as env:
            no_grim = env | {"PATH": str(folder / "bin")}
            for route, each in ("grim", env), ("the desktop portal", no_grim):
                text = output(each, "capture", "--once", "--json")
                checks.note(f"capture --once, through {route}", shows_board(text), text)
                text = output(each, "doctor")
                checks.note(f"doctor names {route}", f"through {route}" in text, text)

            line, code = first_live_line(env, "--json", wanted='"board"')
            checks.note("live capture, through grim", shows_board(line) and code == 0, line)
            line, _ = first_live_line(no_grim | {"BROWSER": "/bin/true"}, wanted="http://")
            checks.note("live capture with no grim opens the page", bool(line))

            with (
                PICTURE.open("rb") as picture,
                running("wl-copy", "--foreground", "--type", "image/png", env=env, stdin=picture),
            ):
                text = output(env, "solve", "--clipboard", "--json")
            checks.note("solve --clipboard", shows_board(text), text)
    return checks.exit_code


if __name__ == "__main__":
    sys.exit(main())
