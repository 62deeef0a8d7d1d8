"""Set up what is missing, then run spellhelper or its checks. Needs only Python.

    python3 scripts/run.py solve samples/puzzmo.png     any spellhelper command
    python3 scripts/run.py test [PYTEST ARGUMENTS]      lint, types, import layers and tests

Python packages go in `.venv`, always as wheels. Playing needs nothing else, but for Qt's libraries
on Linux. The checks also need Node, Tesseract and, on Linux, browsers and a virtual desktop.
"""

from __future__ import annotations  # macOS has Python 3.9, and this has to start on it.

import hashlib
import os
import platform
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PACKAGES = runpy.run_path(str(ROOT / "spellhelper/system/packages.py"))
NEWEST_ON_MACS = {("darwin", "x86_64"): (3, 13), ("darwin", "arm64"): (3, 14)}
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = NEWEST_ON_MACS.get((sys.platform, platform.machine()), (3, 15))
"""The last for which Numba and Qt have wheels."""
SPARE_PYTHON = "3.13"
"""What is used where this Python is not one of them."""
WINDOWED_COMMANDS = ("capture", "gui")
TEST_PACKAGES = "xvfb openbox xcompmgr xdotool xclip x11-xserver-utils dbus fonts-dejavu-core"
BROWSERS = ("chromium", "firefox-esr")
PIP_INSTALL = ("-m", "pip", "install", "--only-binary=:all:", "--disable-pip-version-check")
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    ("mypy",),
    ("lint-imports", "--no-logo"),
)
SETUP_FAILED, INTERRUPTED = 4, 130


class StepError(Exception):
    """A step failed, and has shown why."""


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    python = program("python")
    if command != "test":
        once("run", lambda: install_python_packages("heic"))
        if command in WINDOWED_COMMANDS:
            once("windows", install_qt_libraries)
        return hand_over([python, "-m", "spellhelper", *arguments])

    os.chdir(ROOT)
    once("test", install_test_tools)
    npm = shutil.which("npm") or "npm"
    advice = "install Node 18.18 or later, and run this again in a new terminal."
    once("page", lambda: call([npm, "ci", "--no-audit", "--no-fund"], advice))
    checks = [*([program(name), *options] for name, *options in CHECKS), [npm, "run", "check"]]
    if not all([succeeds(check) for check in checks]):  # noqa: C419  Run them all.
        return 1
    workers = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
    return hand_over([python, "-m", "pytest", *workers, *arguments[1:]])


def once(name: str, step: Callable[[], None]) -> None:
    """Run a step unless it has succeeded since the recipe last changed."""
    files = [Path(__file__), ROOT / "pyproject.toml", ROOT / "package-lock.json"]
    recipe = hashlib.sha256(b"".join([bytes(ROOT), *(file.read_bytes() for file in files)]))
    stamp = VENV / f"ready-{name}-{recipe.hexdigest()[:12]}"
    if not (stamp.exists() and shutil.which(program("python"))):
        step()
        stamp.touch()


def program(name: str, environment: Path = VENV) -> str:
    return str(environment / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def install_python_packages(extras: str) -> None:
    say("Setting up .venv. This happens once, and downloads up to 300 MB.")
    if not (shutil.which(program("python")) and shutil.which(program("pip"))):
        create_environment()
    call(
        [program("python"), *PIP_INSTALL, "-e", f"{ROOT}[{extras}]"],
        "check the connection. If pip found no wheel, see docs/platforms.md for the systems that "
        "have them.",
    )


def create_environment() -> None:
    if not find_spec("ensurepip") and shutil.which("apt-get"):
        install_with_apt(["python3-venv"])
    if OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        call([sys.executable, "-m", "venv", "--clear", str(VENV)])
        return
    say(f"Python {platform.python_version()} will not do, so uv finds or fetches {SPARE_PYTHON}.")
    with tempfile.TemporaryDirectory() as folder:
        call([sys.executable, "-m", "venv", folder])
        call([program("python", Path(folder)), *PIP_INSTALL, "uv"])
        create = [program("uv", Path(folder)), "venv", "--clear", "--seed", "--no-project"]
        advice = f"install Python {SPARE_PYTHON} from python.org, and run this with it."
        call([*create, "--python", SPARE_PYTHON, str(VENV)], advice)


def install_qt_libraries() -> None:
    """Other systems' Qt is complete, or `doctor` names what it lacks."""
    if shutil.which("apt-get"):
        try:
            install_with_apt(PACKAGES["debian_packages"]("qt-libraries"))
        except StepError as error:
            say(f"{error} Going on without them.")


def install_test_tools() -> None:
    needs = [need for need in ("tesseract", "npm") if not shutil.which(need)]
    if shutil.which("apt-get"):
        wanted = [name for n in (*needs, "qt-libraries") for name in PACKAGES["debian_packages"](n)]
        install_with_apt([*wanted, *TEST_PACKAGES.split()], if_offered=BROWSERS)
    else:
        for need in needs:  # Without Tesseract its tests skip, and a missing npm fails later.
            command = PACKAGES["install_command"](need).split()
            succeeds(as_root(command[1:]) if command[0] == "sudo" else command)
    install_python_packages("dev,heic")


def install_with_apt(packages: Sequence[str], if_offered: Sequence[str] = ()) -> None:
    """`if_offered` are left out where apt lacks them, as Ubuntu's lacks Debian's browsers."""

    def output(*command: str) -> list[str]:
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()

    known = output("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n")
    # Newer releases add t64 to some libraries' names.
    installed = {line.split()[1].removesuffix("t64") for line in known if line[:9] == "installed"}
    if missing := [name for name in (*packages, *if_offered) if name not in installed]:
        succeeds(as_root(["apt-get", "update", "-q"]))
        offered = output("apt-cache", "pkgnames")
        missing = [name for name in missing if name in packages or name in offered]
    if missing:
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qy"]
        call(as_root([*apt, "--no-install-recommends", *missing]))


def as_root(command: list[str]) -> list[str]:
    if os.geteuid() == 0:
        return command
    return ["sudo", *command] if shutil.which("sudo") else ["su", "-c", shlex.join(command)]


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str]) -> bool:
    """Run a step in view, keeping standard input and output free for the command that follows."""
    say(f"+ {shlex.join(command)}")
    stdin = None if sys.stdin and sys.stdin.isatty() else subprocess.DEVNULL
    try:
        return subprocess.run(command, stdin=stdin, stdout=sys.stderr).returncode == 0
    except OSError as error:
        say(f"{command[0]}: {error.strerror}")
        return False


def call(command: Sequence[str], remedy: str = "mend what it names, and run this again.") -> None:
    if not succeeds(command):
        raise StepError(f"The step above failed: {remedy}")


def hand_over(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows sends Ctrl+C to the child too, which may have a plan to print before it ends.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (StepError, OSError) as failure:
        say(f"Error: {failure}")
        sys.exit(SETUP_FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
