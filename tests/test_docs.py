"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil

import pytest

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(pattern):
    found = [page for page in PAGES if re.search(pattern, page.read_text("utf-8"), re.MULTILINE)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def beside_samples(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pages_with("^>>> ")
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pages_with("^spellhelper (solve|read|plan|find) samples/")
def test_commands_on_the_samples(page, run):
    lines = re.findall(
        r"^spellhelper (?:solve|read|plan|find) samples/.*", page.read_text("utf-8"), re.M
    )
    for line in lines:
        code, out, err = run(*shlex.split(line, comments=True)[1:])
        assert (code, bool(out)) == (0, True), f"{line}: {err}"


@pages_with(r"\]\(")
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
