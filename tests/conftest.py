import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from filelock import FileLock
from hypothesis import settings

from spellhelper import Board, Lexicon, cli
from spellhelper.live.warm_up import stamp
from spellhelper.storage import HOME_VARIABLE, cache_dir
from spellhelper.words.embedded import scowl_words
from spellhelper.words.loading import load_lexicon

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


def pytest_collection_modifyitems(items):
    """The slow tests first, so that the workers end together."""
    items.sort(key=lambda item: {"browser", "desktop"}.isdisjoint(item.fixturenames))


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A temporary folder that all of a run's workers share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(autouse=True)
def home(request, tmp_path, run_folder, monkeypatch):
    """Each test has its own settings and games. Compiled word lists are slow to make: shared."""
    if not request.node.get_closest_marker("cold_cache"):
        monkeypatch.setattr("spellhelper.words.loading.cache_dir", lambda: run_folder / "cache")
        monkeypatch.setattr("spellhelper.words.loading.KEPT_FILES", 1000)
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def warm_home(home, run_folder, monkeypatch):
    """For tests that start the program: it finds its word lists compiled, as on a second start."""
    with monkeypatch.context() as patch, FileLock(run_folder / "warm.lock"):
        patch.setattr("spellhelper.words.loading.cache_dir", lambda: run_folder / "warm")
        for vocabulary in "standard", "all":
            load_lexicon(vocabulary=vocabulary)
        shutil.copytree(run_folder / "warm", cache_dir(), dirs_exist_ok=True)
    stamp().touch()
    return home


@pytest.fixture(scope="session")
def shared():
    """The real test data, which lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        _unavailable("../shared (real data) is missing")
    return folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "samples"


@pytest.fixture(scope="session")
def puzzmo_words(shared):
    """Wordnik's list, less the words that Puzzmo refuses."""
    words = set((shared / "words/wordnik.txt").read_text().split())
    return Lexicon.from_words(
        words - set((shared / "words/puzzmo-rejects.txt").read_text().split())
    )


@pytest.fixture(scope="session")
def word_file(tmp_path_factory):
    """A list of common words, which compiles far quicker than the default one."""
    path = tmp_path_factory.mktemp("words") / "common.txt"
    path.write_text("\n".join(sorted(scowl_words(35))))
    return path


@pytest.fixture(scope="session")
def common_words():
    return Lexicon.from_words(scowl_words(35))


@pytest.fixture(scope="session")
def tower(samples):
    """The sample Puzzmo tower."""
    return Board.from_text((samples / "puzzmo.txt").read_text())


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    """Run the command line in this process."""

    def run_command(*arguments):
        code = cli.run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run_command


@pytest.fixture(scope="session")
def need():
    """Skip without a program that a test needs; in CI, fail."""

    def check(*programs):
        if missing := [name for name in programs if not shutil.which(name)]:
            _unavailable(f"{', '.join(missing)} is not installed")

    return check


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
