import hashlib
import http.server
import subprocess
import sys
import threading
from collections import defaultdict
from statistics import mean

import pytest

from spellhelper import InputError, Lexicon, SetupError, load_lexicon
from spellhelper.words import corrections, embedded, loading, wordnik

SLUR = min(embedded.slurs())
PUBLISHED = f'"cat"\n"aahed"\n"qwzzle"\n"{SLUR}"\n'.encode()


@pytest.fixture
def server(monkeypatch):
    """A loopback stand-in for the makers' server, with a small list that passes the checksum."""
    pages = {"/good": PUBLISHED, "/tampered": PUBLISHED + b'"evil"\n'}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in pages else 404)
            self.end_headers()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(wordnik, "SHA256", hashlib.sha256(PUBLISHED).hexdigest())
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_vocabularies_grow_and_mark_their_rare_words():
    everyday, standard, everything = (
        load_lexicon(vocabulary=v) for v in ("everyday", "standard", "all")
    )
    assert set(everyday) < set(standard) < set(everything)
    assert mean(everyday.risky) < 0.005
    assert standard.is_risky("sensillum")
    assert not standard.is_risky("house")
    assert embedded.slurs().isdisjoint(everything)


@pytest.mark.cold_cache
def test_the_odds_of_a_refusal_go_by_size_length_and_the_second_list():
    corrections.remember("added", ["qwzzle", "pwn"])
    expected = {
        "house": 0.003,
        "pawn": 0.003,
        "sensillum": 0.22,
        "magnetoelectricity": 0.9,
        "oui": 0.7,
        "immunoelectrophoresis": 0.01,
        "qwzzle": 0,
        "pwn": 0,
        "zzzq": 1,
    }
    for lexicon in load_lexicon(), load_lexicon():  # Built, and then from the cache.
        assert {word: lexicon.refusal_odds(word.upper()) for word in expected} == expected


def test_the_stated_odds_are_near_the_share_that_puzzmo_refuses(shared):
    wordnik_words, rejects, additions = (
        set((shared / f"words/{name}.txt").read_text().split())
        for name in ("wordnik", "puzzmo-rejects", "puzzmo-additions")
    )
    accepted, lexicon = wordnik_words - rejects | additions, load_lexicon()
    refused = defaultdict(list)
    for word in lexicon.words[::5]:
        if len(word) >= 3:
            refused[lexicon.refusal_odds(word)].append(word not in accepted)
    for odds, outcomes in refused.items():
        assert mean(outcomes) == pytest.approx(odds, abs=0.01, rel=0.5)


def test_a_download_becomes_the_default_without_its_slurs(server, run):
    assert run("words", "get", "wordnik", "--from", f"{server}/good").code == 0
    assert list(load_lexicon()) == ["aahed", "cat", "qwzzle"]
    assert list(load_lexicon(vocabulary="everyday")) == ["cat"]
    both = load_lexicon(vocabulary="all")
    assert "house" in both
    assert both.is_risky("house")
    assert not both.is_risky("qwzzle")
    assert (both.refusal_odds("house"), both.refusal_odds("cat")) == (0.7, 0)


@pytest.mark.parametrize(("page", "cause"), [("tampered", "checksum"), ("missing", "Not Found")])
def test_a_failed_download_keeps_what_was_there(server, page, cause):
    wordnik.install(f"{server}/good")
    with pytest.raises(SetupError, match=cause):
        wordnik.install(f"{server}/{page}")
    assert wordnik.path().read_bytes() == PUBLISHED


def test_the_pinned_checksum_is_that_of_the_published_list(shared):
    wordnik.install(str(shared / "words/wordlist-20210729.txt"))
    assert wordnik.words() >= set((shared / "words/wordnik.txt").read_text().split())


def test_a_word_file_is_used_exactly_and_follows_its_edits(tmp_path):
    corrections.remember("banned", ["cat"])
    corrections.remember("added", ["zzz"])
    file = tmp_path / "mine.txt"
    file.write_text(f"CAT\n{SLUR}\n")
    assert set(load_lexicon(file)) == {"cat", SLUR}
    file.write_text("dog\n")
    assert list(load_lexicon(file)) == ["dog"]


def test_bans_and_additions_are_listed_and_undone(run):
    run("defaults", "--vocabulary", "everyday")
    run("words", "ban", "HOUSE")
    run("words", "add", "qwzzle")
    lexicon = load_lexicon(vocabulary="everyday")
    assert "house" not in lexicon
    assert "qwzzle" in lexicon
    assert not lexicon.is_risky("qwzzle")
    listed = run("words", "list", "--json").json
    assert (listed["banned"], listed["added"]) == (["house"], ["qwzzle"])
    run("words", "unban", "house")
    run("words", "remove", "qwzzle")
    assert corrections.load() == (set(), set())


def test_a_hand_edited_correction_cannot_steer_the_terminal(home, run):
    file = home / "data/corrections.json"
    file.parent.mkdir(parents=True)
    file.write_text(r'{"version": 1, "banned": ["\u001b]0;x\u0007cat"]}')
    assert r"Banned: \x1b]0;x\x07cat" in run("words", "list", "--vocabulary", "everyday").out


@pytest.mark.parametrize("command", [["solve"], ["find", "--backend", "set"]])
def test_what_a_list_left_out_is_in_the_json(run, tmp_path, command):
    (board := tmp_path / "board.txt").write_text("CAT\nDOG")
    (file := tmp_path / "words.txt").write_text("cat\ncog {a tooth, not a dog}")
    record = run(*command, board, "--words", file, "--json").json
    assert record["warning_codes"] == ["definitions-skipped"] and "dog" not in str(
        record.get("moves") or record["words"]
    )


def test_a_bad_correction_changes_nothing():
    corrections.remember("banned", ["cat"])
    with pytest.raises(InputError, match="cannot spell"):
        corrections.remember("banned", ["dog", "c4t"])
    with pytest.raises(InputError, match="DOG is not among"):
        corrections.forget("banned", ["cat", "dog"])
    assert corrections.load().banned == {"cat"}


def test_copies_running_at_once_lose_no_ban():
    program = """
import sys
from spellhelper.words.corrections import remember
for letter in "abcdefghij":
    remember("banned", [sys.argv[1] + letter])
"""
    copies = [subprocess.Popen([sys.executable, "-c", program, name]) for name in "xyz"]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert len(corrections.load().banned) == 30


def test_a_kill_in_mid_write_leaves_the_bans_whole():
    corrections.remember("banned", ["cat"])
    program = """
import os
from spellhelper.words.corrections import remember
os.fsync = lambda _: os._exit(9)
remember("banned", ["dog"])
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    corrections.remember("banned", ["emu"])
    assert corrections.load().banned == {"cat", "emu"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "damaged"), ('{"version": 1, "banned": 3}', "damaged"), ('{"version": 2}', "newer")],
)
def test_corrections_that_cannot_be_read_are_never_overwritten(home, content, cause):
    file = home / "data/corrections.json"
    file.parent.mkdir(parents=True)
    file.write_text(content)
    with pytest.raises(SetupError, match=cause):
        corrections.remember("banned", ["cat"])
    assert file.read_text() == content


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[:-3],
        lambda data: data[:20] + b"\xff" + data[21:],
        lambda data: b"\0" + data[1:],
    ],
    ids=["empty", "cut", "flipped", "old version"],
)
@pytest.mark.cold_cache
def test_a_list_is_compiled_once_and_again_when_damaged(home, damage):
    builds = []

    def load():
        return list(
            loading.cached("x", [b"x"], lambda: builds.append(1) or Lexicon.from_words(["cat"]))
        )

    assert (load(), load(), len(builds)) == (["cat"], ["cat"], 1)
    (file,) = (home / "cache/lexicons").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert (load(), load(), len(builds)) == (["cat"], ["cat"], 2)


@pytest.mark.cold_cache
def test_lists_work_with_nowhere_to_write(home):
    home.write_text("a file where the folder should be")
    assert "house" in load_lexicon(vocabulary="everyday")
