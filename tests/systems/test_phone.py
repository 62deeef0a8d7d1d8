"""A foldable phone, behind a stand-in adb."""

import pytest

from spellhelper import SetupError
from spellhelper.capture.feeds import PhoneFeed

INNER, OUTER = "4619827677550801152", "4619827677550801153"
FOLDABLE = f"""
import os
from PIL import Image
sizes = {{"{INNER}": (22, 18), "{OUTER}": (10, 20)}}
if "dumpsys" in sys.argv:
    for port, number in enumerate(sizes):
        print(f"Display {{number}} (HWC display {{port}}): port={{port}} pnpId=GGL")
    sys.exit()
chosen = sys.argv[-1]
if "-d" not in sys.argv:
    out.write(b"[Warning] Multiple displays were found, but no display id was specified!\\n")
    chosen = "{INNER}"
Image.new("RGB", sizes[chosen], "white" if chosen == os.environ["LIT"] else 0).save(out, "PNG")
"""


def test_the_lit_display_is_followed_as_the_phone_folds(program, monkeypatch):
    program("adb", FOLDABLE)
    feed = PhoneFeed()
    for lit, shape in (OUTER, (20, 10, 3)), (INNER, (18, 22, 3)):
        monkeypatch.setenv("LIT", lit)
        picture = feed.next_picture()
        assert (picture.shape, picture.all()) == (shape, True)
    monkeypatch.setenv("LIT", "neither")
    assert not feed.next_picture().any()


@pytest.mark.parametrize(
    ("adb", "cause"),
    [
        (
            "sys.exit('* daemon started\\nadb: device unauthorized')",
            r"\(adb: device unauthorized\)",
        ),
        ("print('Capturing failed.')", "Capturing failed"),
    ],
)
def test_adbs_own_complaint_is_passed_on(program, adb, cause):
    program("adb", adb)
    with pytest.raises(SetupError, match=cause):
        PhoneFeed().next_picture()


@pytest.mark.parametrize("flag", ["--once", "--no-overlay"])
def test_a_phone_that_never_answers_is_an_error(program, run, tmp_path, flag):
    program("adb", "sys.exit('error: no devices/emulators found')")
    (words := tmp_path / "words.txt").write_text("cat")
    code, _, err = run("capture", "--adb", flag, "--words", words)
    assert code == 4 and "no devices" in err
