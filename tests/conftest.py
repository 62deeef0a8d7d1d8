import os
from pathlib import Path

import pytest
from hypothesis import settings

from spellhelper.solver.lexicon import Lexicon

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test its own empty caches, settings and corrections."""
    monkeypatch.setenv("SPELLHELPER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """The real test data, which lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared (real data) is missing")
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
