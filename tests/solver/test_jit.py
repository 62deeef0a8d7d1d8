import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from spellhelper.solver import jit
from spellhelper.solver.jit import (
    NotCachedError,
    cached_only,
    kernel,
    on_compile,
    popcount,
    trailing_zeros,
)
from tests.conftest import ROOT

KERNEL = """
from spellhelper.solver.jit import helper, kernel

@helper
def half(number):
    return number // 2

@kernel
def answer():
    return half(2 * {})
"""

private_only = pytest.mark.skipif(not jit.USES_PRIVATE_INTERFACE, reason="this Numba is untested")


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


def test_a_change_beside_an_imported_helper_compiles_afresh(run, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "halving.py").write_text(KERNEL.partition("@kernel")[0])
    (tmp_path / "source.py").write_text(
        f"import runpy\nhalf = runpy.run_path({str(other / 'halving.py')!r})['half']\n"
        "from spellhelper.solver.jit import kernel\nanswer = kernel(lambda: half(14))"
    )
    assert [run(), run()] == [(7, True), (7, False)]
    (other / "constants.py").write_text("")
    assert run() == (7, True)


@private_only
@pytest.mark.parametrize("damage", [lambda code: b"", lambda code: code[:500] + b"?!" + code[502:]])
def test_a_damaged_cache_is_rebuilt(run, tmp_path, damage):
    run()
    (file,) = tmp_path.glob("__pycache__/*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(7, True), (7, False)]


@private_only
def test_a_read_only_install_caches_in_the_users_folder(run, tmp_path, home):
    (tmp_path / "__pycache__").touch()
    assert [run(), run()] == [(7, True), (7, False)]
    assert list(home.glob("cache/kernels/*.kernel"))


@private_only
def test_with_nowhere_to_write_it_compiles_each_time(run, tmp_path, home):
    (tmp_path / "__pycache__").touch()
    home.touch()
    assert [run(), run()] == [(7, True), (7, True)]


@pytest.mark.parametrize(
    "change",
    [
        "numba.version_info = numba.version_info._replace(short=(9, 0))",
        "del codegen.JITCodeLibrary",
    ],
    ids=["untested version", "missing class"],
)
def test_where_numba_differs_its_public_cache_is_used(change, tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    script = tmp_path / "script.py"
    script.write_text(
        f"import numba\nfrom numba.core import codegen\n{change}\n{KERNEL.format(7)}\n"
        "from spellhelper.solver import jit\n"
        "print(jit.USES_PRIVATE_INTERFACE, answer(), len(answer.stats.cache_hits))"
    )

    def run_script():
        env = {**os.environ, "PYTHONPATH": str(ROOT)}
        return subprocess.check_output([sys.executable, script], text=True, env=env).split()

    assert [run_script(), run_script()] == [["False", "7", "0"], ["False", "7", "1"]]
    (tmp_path / "callee.py").write_text("")
    assert run_script() == ["False", "7", "0"]


def test_cached_only_refuses_to_compile_in_its_own_thread_alone():
    def uncached(number):
        return kernel(lambda: number)

    one, two = uncached(1), uncached(2)
    with cached_only(), ThreadPoolExecutor() as pool:
        assert pool.submit(one).result() == 1
        with pytest.raises(NotCachedError):
            two()
    assert two() == 2


def test_bit_counts():
    count = kernel(lambda bits: (popcount(bits), trailing_zeros(bits)))
    assert count(np.uint64(3 << 62)) == (2, 62)
    assert count(np.uint32(0)) == (0, 32)
    assert count(-8) == (61, 3)
