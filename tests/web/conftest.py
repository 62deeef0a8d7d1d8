from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.page_rig import PATIENCE_SECONDS, PHONE, Client, chromium
from spellhelper.play.session import Session
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.web.server import PageServer

expect.set_options(timeout=180_000)  # A first search compiles, on a machine that may be busy.


@pytest.fixture
def start(caplog):
    """Start servers on this test's home, in this process. Each has its `session`, and `stop`."""

    def start_server(port=0, address=None):
        running = stack.enter_context(ExitStack())
        session = running.enter_context(closing(Session(WordChoice(), store=GameStore())))
        session.resume()
        server = running.enter_context(closing(PageServer(session, port, address)))
        client = Client(server.link(), server.keys.key)
        client.session, client.stop = session, running.close
        return client

    with ExitStack() as stack:
        yield start_server
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def with_tower(server, samples):
    """A server whose board is the sample tower."""
    assert server.request("POST", "/api/solve", (samples / "puzzmo.txt").read_bytes()).status == 200
    return server


@pytest.fixture(scope="session")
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
        page.set_default_timeout(PATIENCE_SECONDS * 1000 / 10)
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
