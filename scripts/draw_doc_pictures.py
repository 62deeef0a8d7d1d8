"""Take the manual's pictures of the running product, under Xvfb. The benchmarks draw the plots.

python -m scripts.draw_doc_pictures
"""

import os
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from spellhelper.play.guidance import Guide

from benchmarks.common import IMAGES, ROOT
from benchmarks.rig.desktop import Desktop, wait_for
from spellhelper import read
from spellhelper.advice import Advice
from spellhelper.cli import run
from spellhelper.geometry import Box, Lattice
from spellhelper.play.planning import USUAL_SECONDS
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board
from spellhelper.solver import planner
from spellhelper.solver.rules import PUZZMO
from spellhelper.storage import HOME_VARIABLE
from spellhelper.words.loading import load_lexicon

SETTLE_SECONDS = 5
PITCH = 52
PLAYED = "doomed:612,seethe:312,salary:246,lisps:375,dope,pun,taut,sees,gorse,sit,jetty,met"


def save(image: Image.Image, name: str) -> None:
    image.save(IMAGES / name, optimize=True)


def overlay() -> None:
    with closing(Desktop()) as desktop:
        board = (ROOT / "samples/puzzmo.txt").read_text()
        box = Box(*desktop.game().ask(board=board, at=[500, 100], margin=450)["box"])
        desktop.spellhelper("capture", "--json").next()
        time.sleep(1)
        top_rows = Box(box.left - 16, box.top - 16, box.width + 450, box.height * 7 // 13 + 16)
        save(Image.fromarray(desktop.grab(top_rows)), "overlay.png")


def window() -> None:
    """The words of a board, and then a plan before its first step."""

    def take(name: str, *keys: str) -> None:
        desktop.xdotool("mousemove", 0, 0, "windowactivate", "--sync", found)
        for key in keys:
            desktop.xdotool("key", key, "sleep", 1)
        time.sleep(SETTLE_SECONDS + USUAL_SECONDS * bool(keys))
        picture = Image.fromarray(desktop.grab())
        save(picture.crop(picture.getbbox()), name)

    with closing(Desktop("1080x780")) as desktop:
        desktop.spellhelper("gui", "samples/puzzmo.png")
        found = wait_for(lambda: desktop.xdotool("search", "--name", "^puzzmo.png"))
        take("window.png")
        take("window-plan.png", "ctrl+p", "alt+o")


def long_path() -> None:
    """The best word of a plan: untouched, and half selected in a dark theme."""
    start = Advice(read(ROOT / "samples/puzzmo.txt"), PUZZMO, load_lexicon())
    guide = Guide(start, planner.plan(start.reading.board, start.lexicon, PUZZMO, seconds=5))
    step = max(guide.steps, key=lambda step: len(step.move.word))
    reading, parts = step.position.reading, []
    lattice = Lattice(0, 0, PITCH, PITCH, reading.board.height, reading.board.width)
    for look, done in ("puzzmo", 0), ("puzzmo-dark", len(step.move.path) // 2):
        parts.append(draw_board(reading.board, LOOKS[look], PITCH))
        draw_marks(parts[-1], lattice, replace(Marks.of(reading, step.move), done=done))
    top = PITCH * max(0, min(row for row, _ in step.move.path) - 1)
    save(Image.fromarray(np.hstack([np.asarray(part)[top:] for part in parts])), "path.png")


def output_of(name: str, scratch: Path, *arguments: str) -> None:
    """What a command draws with --out."""
    run([*arguments, "--out", str(scratch / name)])
    with Image.open(scratch / name) as picture:
        save(picture, name)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        planner.prepare().result()
        overlay()
        window()
        long_path()
        sample = str(ROOT / "samples/puzzmo.txt")
        output_of("plan.png", Path(scratch), "plan", sample)
        output_of("review.png", Path(scratch), "review", sample, "--played", PLAYED)


if __name__ == "__main__":
    main()
