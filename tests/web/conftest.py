import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.page_rig import DESKTOP, PATIENCE_SECONDS, PHONE, Served, chromium
from spellhelper.storage import HOME_VARIABLE
from spellhelper.words.loading import load_lexicon

expect.set_options(timeout=60_000)


def stop_quietly(*servers):
    """None may have printed a traceback or its key."""
    logs = [(server.stop(), server.key) for server in servers if server.process.returncode is None]
    for log, key in logs:
        assert "Traceback" not in log, log
        assert key not in log


@pytest.fixture(scope="session")
def primed_home(tmp_path_factory):
    """One with the word list compiled, to be copied."""
    home = tmp_path_factory.mktemp("primed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(home))
        load_lexicon()
    return home


@pytest.fixture
def start(home, primed_home):
    """Start servers on this test's home."""
    shutil.copytree(primed_home, home)
    started = []

    def start_server(*options, **how):
        started.append(Served(home, *options, **how))
        return started[-1]

    yield start_server
    stop_quietly(*started)


@pytest.fixture(scope="module")
def running(tmp_path_factory, primed_home):
    server = Served(shutil.copytree(primed_home, tmp_path_factory.mktemp("served") / "home"))
    yield server
    stop_quietly(server)


@pytest.fixture
def server(running):
    """The module's server, with no board, no games and no changes to its words."""
    running.do("nudge-mode", on=False)
    in_hand = running.do("sample")["game"]
    for game in in_hand, *running.request("GET", "/api/games").json["games"]:
        running.do("delete-game", id=game["id"])
    for words in running.request("GET", "/api/own-words").json.values():
        for word in words:
            running.do("forget", word=word)
    return running


@pytest.fixture
def with_tower(server, samples):
    """A server whose board is the sample tower."""
    assert server.request("POST", "/api/solve", (samples / "puzzmo.txt").read_bytes()).status == 200
    return server


@pytest.fixture(scope="module")
def browser(need):
    need("chromium")
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Open pages, each in a browser profile of its own.

    At the end, none may have logged an error or asked anything of another address. The browser
    itself logs each refused request, so a test that expects one lists it in `page.expected`.
    """
    pages = []

    def open_page(url, size=PHONE, expected=()):
        page = browser.new_context(**size).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000 / 5)
        page.problems, page.expected = [], expected
        origin = url.partition("/#")[0].rstrip("/")
        page.on("pageerror", lambda error: page.problems.append(error.stack))
        page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
        page.on("request", lambda sent: origin in sent.url or page.problems.append(sent.url))
        pages.append(page)
        page.goto(url)
        return page

    yield open_page
    problems = [
        p for page in pages for p in page.problems if not any(e in p for e in page.expected)
    ]
    for page in pages:
        page.context.close()
    assert problems == []


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def size(request):
    return request.param
