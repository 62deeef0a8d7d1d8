"""Take the manual's pictures of the running product, under Xvfb.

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

from benchmarks.common import IMAGES, ROOT
from benchmarks.rig.desktop import Desktop
from spellhelper import read
from spellhelper.advice import Advice
from spellhelper.cli import run
from spellhelper.geometry import Box, Lattice
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board
from spellhelper.settings import save_settings
from spellhelper.solver import planner
from spellhelper.solver.rules import PUZZMO
from spellhelper.storage import HOME_VARIABLE
from spellhelper.words.loading import load_lexicon

SAMPLE = ROOT / "samples/puzzmo.txt"
SETTLE_SECONDS = 5
PITCH = 52
PLAYED = "doomed:612,seethe:312,salary:246,lisps:375,dope,pun,taut,sees,gorse,sit,jetty,met"


def save(image: Image.Image, name: str) -> None:
    image.save(IMAGES / name, optimize=True)


def overlay() -> None:
    with closing(Desktop("900x770")) as desktop:
        desktop.game().ask(board=SAMPLE.read_text(), at=[10, 0], pitch=PITCH, margin=400)
        desktop.spellhelper("capture", "--json").next()
        time.sleep(SETTLE_SECONDS)
        save(Image.fromarray(desktop.grab(Box(12, 22, 880, 420))), "overlay.png")


def long_path() -> None:
    """The longest word of a plan: untouched, and half selected in a dark theme."""
    start = Advice(read(SAMPLE), PUZZMO, load_lexicon())
    plan = planner.plan(start.reading.board, start.lexicon, PUZZMO, work=1000)
    step = max(start.steps(plan.moves), key=lambda step: len(step.moves[0].word))
    reading, move, parts = step.reading, step.moves[0], []
    lattice = Lattice(0, 0, PITCH, PITCH, reading.board.height, reading.board.width)
    for look, done in ("puzzmo", 0), ("puzzmo-dark", len(move.path) // 2):
        parts.append(draw_board(reading.board, LOOKS[look], PITCH))
        draw_marks(parts[-1], lattice, replace(Marks.of(reading, move), done=done))
    top = PITCH * max(0, min(row for row, _ in move.path) - 1)
    save(Image.fromarray(np.hstack([np.asarray(part)[top:] for part in parts])), "path.png")


def output_of(name: str, scratch: Path, *arguments: str) -> None:
    """What a command draws with --out."""
    run([*arguments, "--out", str(scratch / name)])
    with Image.open(scratch / name) as picture:
        save(picture, name)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        save_settings(wordnik="no")
        planner.prepare().result()
        overlay()
        long_path()
        output_of("plan.png", Path(scratch), "plan", str(SAMPLE), "--rules", "puzzmo")
        output_of("review.png", Path(scratch), "review", str(SAMPLE), "--played", PLAYED)


if __name__ == "__main__":
    main()
