"""Each guard refuses, and bad input gets one line."""

import json
import os
import re
import socket
import stat
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from benchmarks.page_rig import Served
from spellhelper.web import network, routes, values
from spellhelper.web.guards import Keys, key_file, stored_key
from spellhelper.web.values import MAX_UPLOAD_BYTES

COMMANDS = {name for feature in routes.FEATURES for name in feature.commands}
QUERIES = [name for feature in routes.FEATURES for name in feature.queries]
UPLOADS = ["solve", "frames", *(f"upload/{name}" for f in routes.FEATURES for name in f.uploads)]
ROUTES = [
    *(("GET", f"/api/{name}") for name in ["state", "phone", "qr-code", *QUERIES]),
    *(("POST", f"/api/do/{name}") for name in [*COMMANDS, "renew-key", "grab", "overlay"]),
    *(("POST", f"/api/{name}") for name in [*UPLOADS, "ticket"]),
]


def stalled_upload(server):
    link = HTTPConnection("127.0.0.1", server.port, timeout=60)
    link.request("POST", "/api/solve", b"CAT", server.keyed | {"Content-Length": "1000"})
    return closing(link)


def test_every_route_needs_the_key(server):
    before = server.state()
    for method, path in ROUTES:
        for headers in {}, {"Authorization": "Bearer wröng"}, {"Cookie": f"key={server.key}"}:
            answer = server.request(method, f"{path}?key={server.key}", b"CAT", headers)
            assert (answer.status, answer.json["code"]) == (401, "wrong-key"), path
    assert server.state() == before


def test_another_host_or_origin_is_refused_even_with_the_key(server):
    def status(path, **headers):
        return server.request("GET", path, headers=server.keyed | headers).status

    here = f"localhost:{server.port}"
    for path in "/", "/api/state":
        assert status(path, Host=here, Origin=f"http://{here}") == 200
        for host in "other.example", f"localhost.other.example:{server.port}", "":
            assert status(path, Host=host) == 403
        for origin in "http://other.example", "null", f"http://127.0.0.1:{server.port + 1}":
            assert status(path, Origin=origin) == 403


def test_only_the_pages_files_are_served_and_under_a_strict_policy(server):
    for path, status in ("/", 200), ("/main.js", 200), ("/api/state", 401), ("/../guards.py", 404):
        answer = server.request("GET", path, headers={})
        assert answer.status == status
        assert server.key.encode() not in answer.body
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert not re.search(r"unsafe|\*|http", policy)


def test_a_large_upload_is_refused_before_it_is_sent(server):
    for name in *UPLOADS, "do/back":
        claim = server.keyed | {"Content-Length": str(MAX_UPLOAD_BYTES + 1)}
        answer = server.request("POST", f"/api/{name}", b"only the start", claim)
        assert (answer.status, answer.json["code"]) == (413, "over-limit")


def test_a_body_of_no_stated_length_is_refused_before_its_end(server):
    link = HTTPConnection("127.0.0.1", server.port, timeout=60)
    link.putrequest("POST", "/api/do/back")
    link.putheader("Authorization", f"Bearer {server.key}")
    link.putheader("Transfer-Encoding", "chunked")
    link.endheaders(b"8000\r\n" + b" " * 0x8000 + b"\r\n")
    assert link.getresponse().status == 413
    link.close()


def test_stalled_uploads_block_nobody_and_time_out(server, monkeypatch):
    with ExitStack() as stack:
        for _ in range(8):
            stack.enter_context(stalled_upload(server))
        assert server.request("POST", "/api/solve", b"CAT/DOG").status == 200
        monkeypatch.setattr(values, "STALL_SECONDS", 0.01)
        assert stack.enter_context(stalled_upload(server)).getresponse().status == 408


def test_another_device_cannot_use_the_computers_screen(server, monkeypatch):
    monkeypatch.setattr(network, "LOOPBACK", "another address")
    assert not server.state()["is_local"]
    for name in "grab", "overlay":
        answer = server.request("POST", f"/api/do/{name}")
        assert (answer.status, answer.json["code"]) == (403, "not-local")


def test_bad_values_get_one_line_and_never_a_crash(with_tower):
    names = "word words cell path tile text index id turn turns line goal seconds rules name value"
    for odd in None, -1, 1e99, "\ud800<b>", "²", [[99, 99]], [0, 99], {}:
        body = json.dumps(dict.fromkeys(names.split(), odd))
        for name in sorted(COMMANDS - {"sample", "as-grid", "get-wordnik", "play-hint"}):
            answer = with_tower.request("POST", f"/api/do/{name}", body)
            assert answer.status in (200, 400), (name, odd)
            assert "\n" not in answer.json.get("error", "")
    for name in QUERIES:
        query = "cell=1&top=-1&length=x&of=%00&shape=9"
        assert with_tower.request("GET", f"/api/{name}?{query}").status in (200, 400), name
    for body in b"[", b"[]", b"\xff", b"[" * 9000:
        assert with_tower.request("POST", "/api/do/back", body).status == 400


def test_a_command_made_on_an_earlier_state_does_nothing(with_tower):
    state = with_tower.state()
    with_tower.do("play-hint", stamp=state["stamp"])
    for made_on in {"stamp": state["stamp"]}, {"stamp": with_tower.state()["stamp"], "run": "old"}:
        for name in "play-hint", "back":
            answer = with_tower.request("POST", f"/api/do/{name}", json.dumps(made_on))
            assert (answer.status, answer.json["code"]) == (400, "board-changed")
    assert len(with_tower.state()["game"]["played"]) == 1


def test_stopping_hangs_up_on_a_slow_request_and_lets_it_finish(server, monkeypatch, caplog):
    entered, released, view = threading.Event(), threading.Event(), server.session.view

    def slow_view():
        entered.set()
        released.wait()
        return view()

    monkeypatch.setattr(server.session, "view", slow_view)
    stopping = threading.Thread(target=server.stop)
    with closing(HTTPConnection("127.0.0.1", server.port)) as link:
        link.request("GET", "/api/state", headers=server.keyed)
        entered.wait()
        stopping.start()
        try:
            with pytest.raises(ConnectionError):
                link.getresponse()
            assert stopping.is_alive()
        finally:
            released.set()
            stopping.join()
    assert not caplog.records


def test_serve_renews_a_private_key_and_stops_cleanly_while_browsers_wait(start, home):
    old = stored_key()
    assert stored_key() == old
    server = Served(home, "--new-key")
    with stalled_upload(server), closing(HTTPConnection("127.0.0.1", server.port)) as link:
        try:
            state = server.state()
            query = f"run={state['run']}&version={state['version']}"
            link.request("GET", f"/api/state?{query}", headers=server.keyed)
            refused = server.request(
                "GET", "/api/state", headers={"Authorization": f"Bearer {old}"}
            )
        finally:
            log = server.stop()
    assert refused.status == 401
    assert server.ready == {
        "url": f"http://127.0.0.1:{server.port}/#key={server.key}",
        "key": server.key,
    }
    assert "Traceback" not in log and server.key not in log
    if os.name == "posix":
        assert server.process.returncode == 0
        for path in key_file(), key_file().parent:
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_a_ticket_works_once_and_is_no_key():
    keys = Keys("key")
    ticket = keys.ticket
    assert [keys.accepts(ticket), keys.redeem(ticket), keys.redeem(ticket)] == [False, True, False]


def test_the_home_network_is_preferred_to_virtual_ones():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("en5", "169.254.3.3"),
        ("eth1", "8.8.4.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert network.ranked(interfaces) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_a_port_in_use_or_a_bad_address_is_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (code, err.count("\n")) == (4, 1)
    assert "in use" in err
    assert "--port" in err
    code, _, err = run("serve", "--address", "my laptop")
    assert (code, err.count("\n")) == (2, 1)
    code, _, err = run("gui", "missing.png")
    assert (code, err.count("\n")) == (2, 1)
