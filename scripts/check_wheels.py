"""Check that every supported system can install spellhelper without a compiler. Needs uv.

    python3 scripts/check_wheels.py

Each is resolved twice: from wheels alone, and freely, as a plain `pip install .` would. The two
must agree, or that install would pick a newer release and try to compile it.
"""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
OLDEST_PYTHON, OLDEST_MACOS = 11, "13.0"
NEWEST_PYTHON = {
    "x86_64-pc-windows-msvc": 15,
    "aarch64-apple-darwin": 14,  # uv overlooks that Qt for macOS 13 forbids 3.15.
    "x86_64-apple-darwin": 13,
    "x86_64-manylinux_2_34": 15,
    "aarch64-manylinux_2_39": 15,
}
SHOWN = ("numba", "numpy", "opencv", "pyside6")


def resolve(system: str, python: str, *options: str) -> set[str]:
    """The pinned requirements, or none if there is no solution."""
    command = ["uv", "pip", "compile", str(PROJECT), "--extra=heic", "--no-header", "--no-annotate"]
    done = subprocess.run(
        [*command, "--quiet", "--python-platform", system, "--python-version", python, *options],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        stdout=subprocess.PIPE,
        text=True,
    )
    return set(done.stdout.split())


def main() -> int:
    failed = False
    for system, newest in NEWEST_PYTHON.items():
        for python in (f"3.{minor}" for minor in range(OLDEST_PYTHON, newest + 1)):
            wheels = resolve(system, python, "--only-binary=:all:")
            compiled = resolve(system, python) - wheels
            failed |= bool(compiled or not wheels)
            verdict = "NO SOLUTION" if not wheels else "COMPILES" if compiled else "ok"
            pins = compiled or {pin for pin in wheels if pin.startswith(SHOWN)}
            print(f"{system} {python}: {verdict} {' '.join(sorted(pins))}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
