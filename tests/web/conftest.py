import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.page_rig import DESKTOP, PATIENCE_SECONDS, PHONE, Served, chromium

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def word_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def start(home, word_cache):
    """Start servers on this test's home. None may print an error or its key."""
    home.mkdir(exist_ok=True)
    (home / "cache").symlink_to(word_cache)
    started = []

    def start_server(*options, port=0):
        started.append(Served(home, *options, port=port))
        return started[-1]

    yield start_server
    logs = [(server.stop(), server.key) for server in started if server.process.returncode is None]
    for log, key in logs:
        assert "Traceback" not in log, log
        assert key not in log


@pytest.fixture
def server(start):
    return start()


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

    def open_page(url, size=PHONE):
        page = browser.new_context(**size).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000 / 5)
        page.problems, page.expected = [], []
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
