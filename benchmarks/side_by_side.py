"""Run a script against another checkout of the project, as a fresh install."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def run_in(checkout: Path, arguments: Sequence[str]) -> list[Any]:
    """Run Python on a checkout's code with a new data folder, and read its lines of JSON."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"PYTHONPATH": str(checkout.resolve()), "SPELLHELPER_HOME": home}
        command, env = [sys.executable, "-P", *arguments], os.environ | settings
        output = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]
