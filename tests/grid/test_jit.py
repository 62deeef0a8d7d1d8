import runpy
import sys

import numpy as np
import pytest

from spellhelper.solver import jit
from spellhelper.solver.jit import kernel, on_compile, popcount, trailing_zeros

KERNEL = """
from spellhelper.solver.jit import kernel

@kernel
def answer():
    return {}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Call a kernel as a new process would, and give its answer and whether it was compiled."""
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "source.py").write_text(KERNEL.format(7))

    def run():
        jit._digest_of_sources.cache_clear()
        calls = []
        with on_compile(lambda: calls.append(True)):
            return runpy.run_path(str(tmp_path / "source.py"))["answer"](), calls == [True]

    return run


def test_code_is_cached_until_a_source_beside_it_changes(run, tmp_path):
    assert [run(), run()] == [(7, True), (7, False)]
    (tmp_path / "callee.py").write_text("")
    assert run() == (7, True)
    (tmp_path / "source.py").write_text(KERNEL.format(8))
    assert [run(), run()] == [(8, True), (8, False)]


@pytest.mark.parametrize("damage", [lambda code: b"", lambda code: code[:500] + b"?!" + code[502:]])
def test_a_damaged_cache_is_rebuilt(run, tmp_path, damage):
    run()
    (file,) = tmp_path.glob("__pycache__/*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(7, True), (7, False)]


def test_a_read_only_install_caches_in_the_users_folder(run, tmp_path, home):
    (tmp_path / "__pycache__").touch()
    assert [run(), run()] == [(7, True), (7, False)]
    assert list(home.glob("cache/kernels/*.kernel"))


def test_with_nowhere_to_write_it_compiles_each_time(run, tmp_path, home):
    (tmp_path / "__pycache__").touch()
    home.touch()
    assert [run(), run()] == [(7, True), (7, True)]


def test_bit_counts():
    count = kernel(lambda bits: (popcount(bits), trailing_zeros(bits)))
    assert count(np.uint64(3 << 62)) == (2, 62)
    assert count(np.uint32(0)) == (0, 32)
    assert count(-8) == (61, 3)
