"""Set up what is missing, then run spellhelper or its checks. Needs only Python.

    python3 scripts/run.py solve samples/puzzmo.png     any spellhelper command
    python3 scripts/run.py test [PYTEST ARGUMENTS]      lint, types, import layers and tests

Python packages go in `.venv`. Tesseract comes from the system's package manager.
"""

from __future__ import annotations  # macOS has Python 3.9, and this has to start on it.

import hashlib
import os
import runpy
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)
TEST_PACKAGES = "xvfb openbox xcompmgr xdotool xclip chromium firefox-esr fonts-dejavu-core"
HOMEBREW_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin")
HOMEBREW_INSTALLER = "https://raw.githubusercontent.com/Homebrew/install/HEAD/install.sh"
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    ("mypy",),
    ("lint-imports", "--no-logo"),
)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    recipe = (ROOT / "pyproject.toml").read_bytes() + Path(__file__).read_bytes() + bytes(ROOT)
    stamp = VENV / f"ready-{'test' if testing else 'run'}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not stamp.exists():
        install_system_packages(testing)
        install_python_packages(testing)
        stamp.touch()
    if not testing:
        return hand_over([PYTHON, "-m", "spellhelper", *arguments])
    os.chdir(ROOT)
    for program, *options in CHECKS:
        call([str(PROGRAMS / program), *options])
    return hand_over([PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadfile", *arguments[1:]])


def install_system_packages(testing: bool) -> None:
    install_command = runpy.run_path(str(ROOT / "spellhelper/system/packages.py"))[
        "install_command"
    ]
    tesseract = install_command("tesseract").split()
    if shutil.which("apt-get"):
        wanted = [*tesseract[3:], *install_command("qt-libraries").split()[3:]]
        wanted += TEST_PACKAGES.split() * testing + ["python3-venv"] * (not find_spec("ensurepip"))
        install_with_apt(wanted)
    elif not shutil.which("tesseract"):
        if sys.platform == "darwin":
            tesseract[0] = homebrew()
        # winget fails if Tesseract is already there, which is off the PATH but will be found.
        call(as_root(tesseract[1:]) if tesseract[0] == "sudo" else tesseract, check=os.name != "nt")


def install_with_apt(packages: list[str]) -> None:
    def succeeds(*command: str) -> bool:
        return subprocess.run(command, capture_output=True).returncode == 0

    listing = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n"]
    known = subprocess.run(listing, capture_output=True, text=True).stdout.splitlines()
    if missing := [name for name in packages if f"installed {name}" not in known]:
        call(as_root(["apt-get", "update", "-qq"]), check=False)
        # Ubuntu has no chromium package, and the one test that needs it can be skipped.
        missing = [n for n in missing if n != "chromium" or succeeds("apt-get", "-s", "install", n)]
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq"]
        call(as_root([*apt, "--no-install-recommends", *missing]))


def install_python_packages(testing: bool) -> None:
    if not shutil.which("pip", path=str(PROGRAMS)):
        call([recent_python(), "-m", "venv", "--clear", str(VENV)])
    project = f"{ROOT}[dev,heic]" if testing else str(ROOT)
    call([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project])


def recent_python() -> str:
    if tuple(sys.version_info) >= OLDEST_PYTHON:
        return sys.executable
    for minor in range(OLDEST_PYTHON[1], 20):
        if found := shutil.which(f"python3.{minor}"):
            return found
    if sys.platform == "darwin":
        call([brew := homebrew(), "install", "python@3.13"])
        return str(Path(brew).with_name("python3.13"))
    sys.exit("spellhelper needs Python 3.11 or later: install it, and run this with it.")


def homebrew() -> str:
    """Find Homebrew, or run its makers' installer, which asks before it changes anything."""
    path = os.pathsep.join([os.environ["PATH"], *HOMEBREW_FOLDERS])
    if not shutil.which("brew", path=path):
        call(["/bin/bash", "-c", f'/bin/bash -c "$(curl -fsSL {HOMEBREW_INSTALLER})"'])
    return shutil.which("brew", path=path) or sys.exit("Install Homebrew from brew.sh, and retry.")


def as_root(command: list[str]) -> list[str]:
    if os.geteuid() == 0:
        return command
    return ["sudo", *command] if shutil.which("sudo") else ["su", "-c", shlex.join(command)]


def call(command: Sequence[str], *, check: bool = True) -> None:
    """Run a step, keeping standard input and output free for the command that follows."""
    print("+", shlex.join(command), file=sys.stderr, flush=True)
    stdin = None if sys.stdin and sys.stdin.isatty() else subprocess.DEVNULL
    try:
        failed = subprocess.run(command, stdin=stdin, stdout=sys.stderr).returncode != 0
    except OSError:
        failed = True
    if failed and check:
        sys.exit(f"This step failed: {shlex.join(command)}")


def hand_over(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
