"""Set up what is missing, then run spellhelper or its checks. Needs only Python.

    python3 scripts/run.py solve samples/puzzmo.png     any spellhelper command
    python3 scripts/run.py test [PYTEST ARGUMENTS]      lint, types, import layers and tests

Python packages go in `.venv`, always as wheels. Qt comes when the overlay is first wanted, and
Tesseract where it needs no password. The checks also need Node and, on Linux, browsers and a
virtual desktop.
"""

from __future__ import annotations  # macOS has Python 3.9, and this has to start on it.

import ast
import hashlib
import math
import os
import platform
import re
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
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
QT = "pyside6"
QT_COMMANDS = ("capture", "doctor")
NO_OVERLAY_OPTIONS = {"--once", "--no-overlay", "--help", "-h"}
UNUSED_IN_QT = re.compile(r"(?i)qml|quick|designer|labs|translations|metatypes|assistant|linguist")
"""The overlay needs only Qt's core, GUI and widgets, and the plug-ins for the desktop."""
TESSERACT_SECONDS = 45
"""How long a command waits for Tesseract's installer, which then goes on by itself."""
LOG_LINES_SHOWN = 15
TEST_PACKAGES = "xvfb openbox xcompmgr xdotool xclip x11-xserver-utils dbus fonts-dejavu-core"
BROWSERS = ("chromium",)
PIP_INSTALL = ("-m", "pip", "install", "--only-binary=:all:", "--disable-pip-version-check")
USUAL_REMEDY = "mend what it names."
PIP_REMEDY = "check the connection. If pip found no wheel, see docs/platforms.md."
APT_INSTALL = "env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends"
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    ("mypy",),
    ("lint-imports", "--no-logo"),
)
COMPILE_PLANNER = """from spellhelper.solver.planner import prepare
for rising in False, True: prepare(rising).result()"""
"""Once, and not in each worker at the same time."""
MOST_WORKERS = 5
SETUP_FAILED, INTERRUPTED = 4, 130


class StepError(Exception):
    """A step failed, and has shown why."""


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    python = program("python")
    if command != "test":
        once("run", install_for_play)
        if command in QT_COMMANDS and NO_OVERLAY_OPTIONS.isdisjoint(arguments):
            once("overlay", install_qt)
        return hand_over([python, "-m", "spellhelper", *arguments])

    os.chdir(ROOT)
    once("test", install_test_tools)
    checks = [*([program(name), *options] for name, *options in CHECKS), npm("run", "check")]
    # The tests start many Pythons, and already fill every core.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    with meanwhile("the compiled planner", [python, "-c", COMPILE_PLANNER]):
        passed = [succeeds(check) for check in checks]
    if not all(passed):
        return 1
    workers = min((os.cpu_count() or 1) + 1, MOST_WORKERS)  # One of them is often waiting.
    return hand_over([python, "-m", "pytest", "-n", str(workers), *arguments[1:]])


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


def npm(*arguments: str) -> list[str]:
    return [shutil.which("npm") or "npm", *arguments]


def install_for_play() -> None:
    tesseract = start_installing_tesseract()
    create_environment()
    needed = [name for name in requirements() if not name.startswith(QT)]
    pip_install("the packages, which happens once", *needed, *requirements("heic"))
    pip_install("spellhelper", "--no-deps", "-e", str(ROOT))
    if tesseract and tesseract.poll() is None:
        say("Setting up Tesseract", end="")
        say(" done." if wait_with_dots(tesseract, TESSERACT_SECONDS) else " going on without it.")


def requirements(group: str = "dependencies") -> list[str]:
    """An array in pyproject.toml. Before 3.11, Python has no reader of TOML."""
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    (array,) = re.findall(rf"(?ms)^{group} = (\[.*?\])$", project)
    return list(ast.literal_eval(array))


def pip_install(what: str, *arguments: str) -> None:
    call(what, [program("python"), *PIP_INSTALL, *arguments], PIP_REMEDY)


def create_environment() -> None:
    if shutil.which(program("python")) and shutil.which(program("pip")):
        return
    if not find_spec("ensurepip") and shutil.which("apt-get"):
        install_with_apt(["python3-venv"])
    if OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        call(".venv", [sys.executable, "-m", "venv", "--clear", str(VENV)])
        return
    say(f"Python {platform.python_version()} will not do, so uv finds or fetches {SPARE_PYTHON}.")
    with tempfile.TemporaryDirectory() as folder:
        call("a folder for uv", [sys.executable, "-m", "venv", folder])
        call("uv", [program("python", Path(folder)), *PIP_INSTALL, "uv"])
        create = [program("uv", Path(folder)), "venv", "--clear", "--seed", "--no-project"]
        remedy = f"install Python {SPARE_PYTHON} from python.org, and run this with it."
        call(".venv", [*create, "--python", SPARE_PYTHON, str(VENV)], remedy)


def start_installing_tesseract() -> subprocess.Popen[bytes] | None:
    """Install it in the background, if that takes no question. Reading works without it."""
    if shutil.which("tesseract"):
        return None
    if shutil.which("apt-get"):
        names = " ".join(PACKAGES["debian_packages"]("tesseract"))
        command = ["sh", "-c", f"apt-get update; {APT_INSTALL} {names}"]
        command = command if os.geteuid() == 0 else ["sudo", "--non-interactive", *command]
    else:
        command = ["brew", "install", "tesseract"]
    with suppress(OSError):
        nothing = subprocess.DEVNULL
        return subprocess.Popen(
            command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True
        )
    return None


def install_qt() -> None:
    pip_install("Qt for the overlay, once", *(n for n in requirements() if n.startswith(QT)))
    for package in VENV.glob("[Ll]ib/**/site-packages/PySide6"):
        for pattern in "*", "Qt/*", "Qt/lib/*":
            for path in [p for p in package.glob(pattern) if UNUSED_IN_QT.search(p.name)]:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
    if shutil.which("apt-get"):  # Other systems' Qt is complete, or `doctor` names what it lacks.
        try:
            install_with_apt(PACKAGES["debian_packages"]("qt-libraries"))
        except StepError as error:
            say(f"{error} Going on without them.")


def install_test_tools() -> None:
    create_environment()
    pip = [program("python"), *PIP_INSTALL, "--no-compile", "-e", f"{ROOT}[dev,heic]"]
    with meanwhile("the packages for the checks, once", pip, PIP_REMEDY):
        install_test_programs()
        remedy = "install Node 18.18 or later, and run this again in a new terminal."
        call("the page's tools", npm("ci", "--no-audit", "--no-fund"), remedy)


def install_test_programs() -> None:
    needs = [need for need in ("tesseract", "npm") if not shutil.which(need)]
    if shutil.which("apt-get"):
        wanted = [name for n in (*needs, "qt-libraries") for name in PACKAGES["debian_packages"](n)]
        install_with_apt([*wanted, *TEST_PACKAGES.split()], if_offered=BROWSERS)
    else:
        for need in needs:  # Without Tesseract its tests skip, and a missing npm fails later.
            command = PACKAGES["install_command"](need).split()
            succeeds(as_root(command[1:]) if command[0] == "sudo" else command)


def install_with_apt(packages: Sequence[str], if_offered: Sequence[str] = ()) -> None:
    """`if_offered` are left out where apt lacks them, as Ubuntu's lacks Debian's browsers."""

    def output(*command: str) -> list[str]:
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()

    known = output("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n")
    # Newer releases add t64 to some libraries' names.
    installed = {line.split()[1].removesuffix("t64") for line in known if line[:9] == "installed"}
    if missing := [name for name in (*packages, *if_offered) if name not in installed]:
        if os.geteuid() != 0:  # Ask for the password where no line of progress runs over it.
            say(f"Installing {', '.join(missing)} needs root.")
            succeeds(["sudo", "--validate"])
        with suppress(StepError):  # One dead source does not spoil the others.
            call("apt's lists", as_root(["apt-get", "update", "-q"]))
        offered = output("apt-cache", "pkgnames")
        missing = [name for name in missing if name in packages or name in offered]
    if missing:
        remedy = f"as root, run: apt install {' '.join(missing)}"
        call("the system's packages", as_root([*APT_INSTALL.split(), *missing]), remedy)


def as_root(command: list[str]) -> list[str]:
    return command if os.geteuid() == 0 else ["sudo", *command]


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str]) -> bool:
    """Run a step in view, keeping standard input and output free for the command that follows."""
    say(f"+ {shlex.join(command)}")
    stdin = None if sys.stdin and sys.stdin.isatty() else subprocess.DEVNULL
    try:
        return subprocess.run(command, stdin=stdin, stdout=sys.stderr).returncode == 0
    except OSError as error:
        say(f"{command[0]}: {error.strerror}")
        return False


def call(what: str, command: Sequence[str], remedy: str = USUAL_REMEDY) -> None:
    """Run a step behind one line of progress. Its log is shown and kept only if it fails."""
    with meanwhile(what, command, remedy):
        pass


@contextmanager
def meanwhile(what: str, command: Sequence[str], remedy: str = USUAL_REMEDY) -> Iterator[None]:
    """As `call`, but the step runs beside the block, and its line comes after."""
    with tempfile.NamedTemporaryFile(prefix="spellhelper-", suffix=".log", delete=False) as log:
        try:
            step = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        except OSError as error:
            step = None
            log.write(f"{command[0]}: {error.strerror}".encode())
        try:
            yield
        finally:
            say(f"Setting up {what}", end="")
            is_done = step and wait_with_dots(step) and step.returncode == 0
    if is_done:
        say(" done.")
        Path(log.name).unlink()
        return
    lines = Path(log.name).read_text("utf-8", errors="replace").splitlines()
    say("\n".join([" failed.", *lines[-LOG_LINES_SHOWN:]]))
    raise StepError(f"Cannot set up {what} (the whole log is {log.name}): {remedy}")


def wait_with_dots(process: subprocess.Popen[bytes], seconds: float = math.inf) -> bool:
    """Whether the process ended in time."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        say(".", end="")
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=2)
            return True
    return False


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
