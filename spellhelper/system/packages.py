"""The command that installs a missing program on this operating system.

The set-up script runs this file on its own, even on Python 3.9, so it imports nothing of ours.
"""

import platform
import sys
from importlib.util import find_spec
from typing import Literal

Need = Literal["tesseract", "adb", "clipboard", "portal", "qt-libraries", "npm"]

_INSTALLERS = {
    "debian": "sudo apt install",
    "fedora": "sudo dnf install",
    "arch": "sudo pacman -S",
    "suse": "sudo zypper install",
    "darwin": "brew install",
    "win32": "winget install -e --id",
}
_PACKAGES: dict[Need, dict[str, str]] = {
    "tesseract": {
        "debian": "tesseract-ocr tesseract-ocr-eng",
        "fedora": "tesseract",
        "arch": "tesseract tesseract-data-eng",
        "suse": "tesseract-ocr tesseract-ocr-traineddata-english",
        "darwin": "tesseract",
        "win32": "UB-Mannheim.TesseractOCR",
    },
    "adb": {
        "debian": "adb",
        "fedora": "android-tools",
        "arch": "android-tools",
        "suse": "android-tools",
        "darwin": "--cask android-platform-tools",
        "win32": "Google.PlatformTools",
    },
    "npm": {
        "debian": "nodejs npm",
        "darwin": "node",
        "win32": "OpenJS.NodeJS.LTS",
    },
    "clipboard": {"debian": "xclip wl-clipboard"},
    "portal": {"debian": "xdg-desktop-portal"},
    "qt-libraries": {
        "debian": "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
        "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 "
        "libwayland-client0 libwayland-cursor0",
        "fedora": "qt6-qtbase-gui",
        "arch": "qt6-base",
        "suse": "libQt6Gui6",
    },
}


def install_command(need: Need) -> str:
    """What to type to get `need`. Unknown kinds of Linux get Debian's command."""
    family, packages = _family(), _PACKAGES[need]
    return f"{_INSTALLERS[family]} {packages.get(family, packages['debian'])}"


def debian_packages(need: Need) -> list[str]:
    return _PACKAGES[need]["debian"].split()


def qt_remedy() -> str:
    """What mends a Qt that will not load. Only on Linux does it use the system's libraries."""
    if not find_spec("PySide6"):
        return pip_command("pyside6-essentials")
    if _family() in _PACKAGES["qt-libraries"]:
        return install_command("qt-libraries")
    return pip_command("--force-reinstall pyside6-essentials")


def pip_command(package: str) -> str:
    """What to type to add a package to this very Python, which may not be the one on the PATH."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install --only-binary :all: {package}"


def _family() -> str:
    if sys.platform in _INSTALLERS:
        return str(sys.platform)
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return "debian"
    names = f"{release['ID']} {release.get('ID_LIKE', '')}".split()
    return next((name for name in names if name in _INSTALLERS), "debian")
