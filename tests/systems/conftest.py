import os
import sys

import pytest

from spellhelper import system


@pytest.fixture
def pretend(monkeypatch):
    """Run as if on another system, given by its class."""
    return lambda kind: monkeypatch.setattr(system, "_current", kind())


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Leave nothing on the PATH but stand-in programs, which are written in Python."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(name, code):
        script = folder / f"{name}-script.py"
        script.write_text(f"import sys\nout = sys.stdout.buffer\n{code}\n", encoding="utf-8")
        if os.name == "nt":
            (folder / f"{name}.bat").write_text(f'@"{sys.executable}" "{script}" %*\n')
        else:
            (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
            (folder / name).chmod(0o755)

    return install
