"""The page in the system's Firefox, which Playwright cannot drive. This speaks WebDriver BiDi."""

import base64
import json
import os
import subprocess

import pytest
from websockets.sync.client import connect

from benchmarks.page_rig import PATIENCE_SECONDS, wait_for

PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("app.normandy.enabled", false);
user_pref("app.shield.optoutstudies.enabled", false);
"""
SHARE_A_CANVAS = """async (content) => {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt());
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: picture.width, height: picture.height });
  setInterval(() => canvas.getContext("2d").drawImage(picture, 0, 0), 100);
  navigator.mediaDevices.getDisplayMedia = async () => canvas.captureStream();
}"""
"""In place of Firefox's own question of what to share, which no program can answer."""


class Firefox:
    def __init__(self, link):
        self._link, self.errors = link, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._link.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._link.recv(PATIENCE_SECONDS)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def find(self, xpath):
        query = {"context": self.tab, "locator": {"type": "xpath", "value": xpath}}
        return wait_for(lambda: self.call("browsingContext.locateNodes", **query)["nodes"])[0]

    def drag(self, *xpaths):
        """Over one element, this is a click."""
        origins = [{"type": "element", "element": self.find(xpath)} for xpath in xpaths]
        first, *rest = ({"type": "pointerMove", "x": 0, "y": 0, "origin": o} for o in origins)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.call("input.performActions", context=self.tab, actions=[mouse])

    def press(self, name):
        self.drag(f"//*[self::button or self::a][. = '{name}' or @aria-label = '{name}']")


@pytest.fixture
def firefox(need, tmp_path):
    need("firefox-esr")
    (tmp_path / "user.js").write_text(PREFERENCES)
    command = ["firefox-esr", "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            notice = tmp_path / "WebDriverBiDiServer.json"
            port = json.loads(wait_for(lambda: notice.exists() and notice.read_text()))["ws_port"]
            address = f"ws://127.0.0.1:{port}/session"
            with connect(address, proxy=None, open_timeout=PATIENCE_SECONDS, max_size=None) as link:
                yield Firefox(link)
        finally:
            process.terminate()


def test_a_screenshot_a_dragged_word_and_a_plan(server, firefox, samples):
    firefox.call("browsingContext.navigate", context=firefox.tab, url=server.url, wait="complete")
    firefox.find("//h1[contains(., 'Find the best word')]")
    picker, files = firefox.find("//*[@id = 'pick-picture']"), [str(samples / "puzzmo.png")]
    firefox.call("input.setFiles", context=firefox.tab, element=picker, files=files)
    firefox.find("//*[@class = 'spelling']")
    best = server.state()["game"]["hint"]
    firefox.drag(*(f"//*[@id = 'tile-{row}-{column}']" for row, column in best["path"]))
    firefox.find(f"//*[@class = 'score'][contains(., '{best['score']:,}')]")
    steps = server.plan(1)["steps"]
    for name in "Plan", "Start", "Next":
        firefox.press(name)
    firefox.find(f"//*[@class = 'spelling'][. = '{steps[1]['word'].upper()}']")
    firefox.press("Settings")
    firefox.find("//dialog[@open]")
    assert firefox.errors == []


def test_a_shared_picture_gives_a_hint(server, firefox, samples):
    link = f"{server.url}&screen=live"
    firefox.call("browsingContext.navigate", context=firefox.tab, url=link, wait="complete")
    content = base64.b64encode((samples / "puzzmo.png").read_bytes()).decode()
    firefox.call(
        "script.callFunction",
        functionDeclaration=SHARE_A_CANVAS,
        arguments=[{"type": "string", "value": content}],
        target={"context": firefox.tab},
        awaitPromise=True,
    )
    firefox.press("Watch my game")
    firefox.find("//*[@class = 'spelling'][. = 'CRISPNESS']")
    firefox.press("Stop")
    firefox.find("//h1[. = 'Hints as you play']")
    assert firefox.errors == []
