"""The command that installs a missing program on this operating system."""

import platform
import sys
from typing import Literal, TypeAlias

Need: TypeAlias = Literal["tesseract", "adb", "clipboard", "screenshot-tool", "qt-libraries"]

_INSTALLERS = {
    "debian": "sudo apt install",
    "fedora": "sudo dnf install",
    "arch": "sudo pacman -S",
    "darwin": "brew install",
    "win32": "winget install -e --id",
}
_PACKAGES: dict[Need, dict[str, str]] = {
    "tesseract": {
        "debian": "tesseract-ocr tesseract-ocr-eng",
        "fedora": "tesseract",
        "arch": "tesseract tesseract-data-eng",
        "darwin": "tesseract",
        "win32": "UB-Mannheim.TesseractOCR",
    },
    "adb": {
        "debian": "adb",
        "fedora": "android-tools",
        "arch": "android-tools",
        "darwin": "android-platform-tools",
        "win32": "Google.PlatformTools",
    },
    "clipboard": {"debian": "xclip wl-clipboard"},
    "screenshot-tool": {"debian": "grim"},
    "qt-libraries": {
        "debian": "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
        "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0",
        "fedora": "qt6-qtbase-gui",
        "arch": "qt6-base",
    },
}


def install_command(need: Need) -> str:
    """What to type to get `need`. Unknown systems get Debian's command."""
    family, packages = _family(), _PACKAGES[need]
    return f"{_INSTALLERS[family]} {packages.get(family, packages['debian'])}"


def _family() -> str:
    if sys.platform in _INSTALLERS:
        return str(sys.platform)
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return "debian"
    names = f"{release['ID']} {release.get('ID_LIKE', '')}".split()
    return next((name for name in names if name in _INSTALLERS), "debian")
