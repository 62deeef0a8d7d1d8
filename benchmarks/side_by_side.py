"""Run one script against several checkouts of the project at once, each as a fresh install."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any


def run_in(checkout: Path, arguments: Sequence[str]) -> list[Any]:
    """Run Python on a checkout's code with a new data folder, and read its lines of JSON."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"PYTHONPATH": str(checkout.resolve()), "SPELLHELPER_HOME": home}
        command, env = [sys.executable, "-P", *arguments], os.environ | settings
        output = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def run_side_by_side(checkouts: Sequence[Path], arguments: Sequence[str]) -> list[list[Any]]:
    """`run_in` for each checkout, at the same time, so that they share the machine's load."""
    with ThreadPoolExecutor(len(checkouts)) as pool:
        return list(pool.map(lambda checkout: run_in(checkout, arguments), checkouts))
