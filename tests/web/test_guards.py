"""Each guard refuses, and bad input gets one line."""

import json
import os
import re
import socket
import stat
from contextlib import closing
from http.client import HTTPConnection

import pytest

from spellhelper.web.commands import COMMANDS
from spellhelper.web.guards import MAX_UPLOAD_BYTES
from spellhelper.web.keys import Keys, key_file
from spellhelper.web.network import ranked
from spellhelper.web.queries import QUERIES

ROUTES = [
    *(("GET", f"/api/{name}") for name in ["state", "phone", *QUERIES]),
    *(("POST", f"/api/do/{name}") for name in [*COMMANDS, "renew-key"]),
    *(
        ("POST", f"/api/{name}")
        for name in ["solve", "board", "grid", "grid-list", "frames", "ticket"]
    ),
    ("DELETE", "/api/frames"),
]


def test_every_route_needs_the_key(server):
    before = server.state()
    for method, path in ROUTES:
        for headers in {}, {"Authorization": "Bearer wröng"}, {"Cookie": f"key={server.key}"}:
            answer = server.request(method, f"{path}?key={server.key}", b"CAT", headers)
            assert (answer.status, answer.json["code"]) == (401, "wrong-key"), path
    assert server.state() | {"version": before["version"]} == before  # Warming up counts too.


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
    for path, status in ("/", 200), ("/main.js", 200), ("/api/state", 401), ("/../keys.py", 404):
        answer = server.request("GET", path, headers={})
        assert answer.status == status
        assert server.key.encode() not in answer.body
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert not re.search(r"unsafe|\*|http", policy)


def test_a_large_upload_is_refused_before_it_is_sent(server):
    for path in "/api/solve", "/api/board", "/api/frames", "/api/grid-list", "/api/do/undo":
        claim = server.keyed | {"Content-Length": str(MAX_UPLOAD_BYTES + 1)}
        answer = server.request("POST", path, b"only the start", claim)
        assert (answer.status, answer.json["code"]) == (413, "over-limit")


def test_a_body_of_no_stated_length_is_refused_before_its_end(server):
    link = HTTPConnection("127.0.0.1", server.port, timeout=60)
    link.putrequest("POST", "/api/do/undo")
    link.putheader("Authorization", f"Bearer {server.key}")
    link.putheader("Transfer-Encoding", "chunked")
    link.endheaders(b"8000\r\n" + b" " * 0x8000 + b"\r\n")
    assert link.getresponse().status == 413
    link.close()


def test_a_file_name_is_not_opened(server, samples):
    answer = server.request("POST", "/api/solve", str(samples / "puzzmo.png"))
    assert answer.status == 400
    assert server.state()["game"] is None


def test_bad_values_get_one_line_and_never_a_crash(with_tower):
    names = "word words cell path tile text index id turn letters goal seconds rules vocabulary on"
    for odd in None, -1, 1e99, "\ud800<b>", "²", [[99, 99]], [0, 99], {}:
        body = json.dumps(dict.fromkeys(names.split(), odd))
        for name in COMMANDS.keys() - {"sample", "as-grid"}:
            answer = with_tower.request("POST", f"/api/do/{name}", body)
            assert answer.status in (200, 400), (name, odd)
            assert "\n" not in answer.json.get("error", "")
    for name in QUERIES:
        query = "cell=1&top=-1&length=x&of=%00&shape=9"
        assert with_tower.request("GET", f"/api/{name}?{query}").status in (200, 400), name
    for body in b"[", b"[]", b"\xff", b"[" * 9000:
        assert with_tower.request("POST", "/api/do/undo", body).status == 400


def test_a_move_meant_for_an_earlier_board_is_refused(with_tower):
    game = with_tower.state()["game"]
    move = {"position": game["position"], "path": game["hint"]["path"]}
    with_tower.do("play", **move)
    answer = with_tower.request("POST", "/api/do/play", json.dumps(move))
    assert (answer.status, answer.json["code"]) == (400, "board-changed")
    assert len(with_tower.state()["game"]["played"]) == 1


def test_plans_do_not_pile_up(with_tower):
    import psutil

    with_tower.plan(1)
    process = psutil.Process(with_tower.process.pid)
    idle = process.num_threads()
    for _ in range(20):
        with_tower.do("plan", goal="score", seconds=60)
    assert process.num_threads() < idle + os.cpu_count() + 8
    with pytest.raises(RuntimeError, match="seconds"):
        with_tower.do("plan", goal="score", seconds=100_000)


def test_the_key_is_private_lasts_and_can_be_renewed(start):
    first = start()
    assert first.ready == {
        "url": f"http://127.0.0.1:{first.port}/#key={first.key}",
        "key": first.key,
    }
    if os.name == "posix":
        for path in key_file(), key_file().parent:
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    assert start().key == first.key
    renewed = start("--new-key")
    assert renewed.request("GET", "/api/state", headers=first.keyed).status == 401
    assert renewed.request("GET", "/api/state").status == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
def test_the_server_stops_cleanly_while_a_browser_waits(start):
    server = start()
    state = server.state()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
        query = f"run={state['run']}&version={state['version']}"
        link.request("GET", f"/api/state?{query}", headers=server.keyed)
        server.state()
        log = server.stop()
        assert (link.getresponse().status, server.process.returncode) == (200, 0), log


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
    assert ranked(interfaces) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_a_port_in_use_or_a_bad_address_is_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (code, err.count("\n")) == (4, 1)
    assert "in use" in err
    assert "--port" in err
    code, _, err = run("serve", "--address", "my laptop")
    assert (code, err.count("\n")) == (2, 1)
