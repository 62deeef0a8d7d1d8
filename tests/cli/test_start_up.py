import subprocess
import sys

import pytest

HEAVY = {"numpy", "PIL", "cv2", "numba", "PySide6", "starlette", "sqlite3", "filelock"}
PROGRAM = """
import sys
from spellhelper.cli import run
assert run(sys.argv[1:]) == 0
print(*sys.modules)
"""


@pytest.mark.cold_cache
def test_a_typed_board_is_solved_without_the_heavy_modules(run, samples, tmp_path):
    (words := tmp_path / "words.txt").write_text("priced")
    command = ["solve", samples / "puzzmo.txt", "--words", words]
    run(*command)  # Compiling the list needs NumPy, once.
    output = subprocess.check_output([sys.executable, "-c", PROGRAM, *command], text=True)
    assert "PRICED" in output
    assert not HEAVY & set(output.split())
