"""Take the README's pictures of the running product, under Xvfb.

python -m scripts.draw_doc_pictures
"""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PIL import Image

from benchmarks.common import IMAGES, ROOT
from benchmarks.rig.desktop import Desktop, wait_for
from spellhelper.geometry import Box
from spellhelper.storage import HOME_VARIABLE

SETTLE_SECONDS = 5


def save(image: Image.Image, name: str) -> None:
    image.quantize(256, dither=Image.Dither.NONE).save(IMAGES / name, optimize=True)


def overlay() -> None:
    with closing(Desktop()) as desktop:
        board = (ROOT / "samples/puzzmo.txt").read_text()
        box = Box(*desktop.game().ask(board=board, at=[500, 100], margin=330)["box"])
        desktop.spellhelper("capture", "--json").next()
        time.sleep(1)
        top_rows = Box(box.left - 16, box.top - 16, box.width + 320, box.height * 7 // 13 + 16)
        save(Image.fromarray(desktop.grab(top_rows)), "overlay.png")


def window() -> None:
    with closing(Desktop("1040x700")) as desktop:
        desktop.spellhelper("gui", "samples/classic.png")
        found = wait_for(lambda: desktop.xdotool("search", "--name", "^classic.png"))
        time.sleep(SETTLE_SECONDS)
        desktop.xdotool("mousemove", 0, 0, "windowactivate", found)
        picture = Image.fromarray(desktop.grab())
        save(picture.crop(picture.getbbox()), "window.png")


def plan_sheet(scratch: Path) -> None:
    from spellhelper.cli import run

    run(["plan", str(ROOT / "samples/puzzmo.txt"), "--out", str(scratch / "plan.png")])
    with Image.open(scratch / "plan.png") as sheet:
        save(sheet, "plan.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        overlay()
        window()
        plan_sheet(Path(scratch))


if __name__ == "__main__":
    main()
