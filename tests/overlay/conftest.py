from contextlib import closing

import pytest

from benchmarks.rig.desktop import PROGRAMS, Desktop


@pytest.fixture
def desktop(need, warm_home):
    """Xvfb under openbox: with no window manager, even a broken overlay lets clicks through."""
    need(*PROGRAMS)
    with closing(Desktop("1440x900")) as running:
        yield running


@pytest.fixture
def capture(desktop, word_file):
    return lambda *options, **env: desktop.spellhelper(
        "capture", "--json", "--words", str(word_file), *options, **env
    )
