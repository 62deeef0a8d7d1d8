"""How quickly the overlay follows a game, and what it costs, under Xvfb at 1920x1080.

    python -m benchmarks.live [--changes N] [--checkout FOLDER]

A hint's delay runs from the game's last animation frame until our marks are on the screen.
Another commit's helper plays the same games on a desktop of its own, a change at a time in turn,
so that both meet the same load. `--first-word` times a new install's first marks instead.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import psutil

from benchmarks.common import ROOT, verdict
from benchmarks.plan_boards import random_board
from benchmarks.rig.desktop import PATIENCE, Desktop, wait_for
from spellhelper.capture.screen import count_hue
from spellhelper.geometry import Box
from spellhelper.render.looks import MARK_COLOUR

IDLE_SECONDS, POLL_SECONDS = 20, 0.008
FIRST_WORD_ROUNDS = 2


class Player:
    """A desktop on which the stand-in game is played as one checkout's helper advises."""

    def __init__(self, stack: ExitStack, checkout: Path, *flags: str, compiled: bool) -> None:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.desktop, self.seeds = stack.enter_context(closing(Desktop())), count()
        self.game = self.desktop.game()
        self.box = Box(*self.game.ask(board=self._new_board(), at=[600, 100])["box"])
        env = {"PYTHONSAFEPATH": "1", "PYTHONPATH": str(checkout), "SPELLHELPER_HOME": home}
        env |= {} if compiled else {"NUMBA_CACHE_DIR": home}
        self.started = time.monotonic()
        self.helper = self.desktop.spellhelper("capture", "--json", *flags, keyboard=True, **env)
        self.process = psutil.Process(self.helper.process.pid)
        self.delays: dict[str, list[float]] = {"a word": [], "a new game": []}
        self.moves: list[dict[str, object]] = []
        self.exact = 0

    def is_marked(self) -> bool:
        return count_hue(self.desktop.grab(self.box), MARK_COLOUR) > 50

    def wait_for_marks(self, pause: float = POLL_SECONDS) -> float:
        wait_for(self.is_marked, pause)
        return time.monotonic()

    def change(self) -> None:
        if self.moves:
            kind, state = "a word", self.game.ask(play=self.moves[0]["path"])
        else:
            kind, state = "a new game", self.game.ask(board=self._new_board())
        marked = None
        while self.helper.lines.empty() and time.monotonic() < state["time"] + PATIENCE:
            marked = (marked or time.monotonic()) if self.is_marked() else None
            time.sleep(POLL_SECONDS)
        hint = self.helper.next()  # It comes after the marks while the score is being read.
        self.moves = hint["moves"]
        if self.moves:
            self.delays[kind].append(1000 * ((marked or self.wait_for_marks()) - state["time"]))
        self.exact += (hint["board"]["rows"], hint["score"]) == (state["rows"], state["score"])

    def _new_board(self) -> str:
        return str(random_board(next(self.seeds)))


def first_word() -> None:
    times: dict[tuple[str, ...], list[float]] = {(): [], ("--plan",): []}
    for flags in list(times) * FIRST_WORD_ROUNDS:
        with ExitStack() as stack:
            player = Player(stack, ROOT, *flags, compiled=False)
            times[flags].append(player.wait_for_marks(0.05) - player.started)
    for flags, seconds in times.items():
        print(" ".join(["capture", *flags]), *(f"{each:.1f} s" for each in seconds), sep="  ")


def play(checkouts: list[Path], changes: int) -> None:
    with ExitStack() as stack:
        players = [Player(stack, checkout.resolve(), compiled=True) for checkout in checkouts]
        for player in players:
            player.moves = player.helper.next(120)["moves"]
        time.sleep(3)
        for player in players:  # A new install compiles ahead, once.
            psutil.wait_procs(player.process.children(), timeout=IDLE_SECONDS)
            player.process.cpu_percent()
        time.sleep(IDLE_SECONDS)
        idle = [player.process.cpu_percent() for player in players]
        for player in players * changes:
            player.change()
        figures = [
            report(checkout, player, percent)
            for checkout, player, percent in zip(checkouts, players, idle, strict=True)
        ]
    verdict("Boards and scores exact", f"{players[0].exact}", "all", players[0].exact == changes)
    targets = {"Median delay": 3 / 4, "A new game, 95th percentile": 1 / 3, "Idle CPU": 1}
    for (name, most), ours, *others in zip(targets.items(), *figures, strict=True):
        for other in others:
            verdict(name, f"{ours / other:.2f} of the other's", f"{most:.2f}", ours <= most * other)


def report(checkout: Path, player: Player, idle: float) -> tuple[float, float, float]:
    megabytes, slow = player.process.memory_info().rss / 1e6, 0.0
    print(f"{checkout}: {idle:.1f}% of a core at rest, {megabytes:.0f} MB, {player.exact} exact")
    for kind, times in player.delays.items():
        middle, slow = statistics.median(times), sorted(times)[len(times) * 95 // 100]
        print(f"  After {kind} ({len(times)}): median {middle:.0f} ms, 95% {slow:.0f} ms")
    return statistics.median(each for times in player.delays.values() for each in times), slow, idle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=200, help="20 or more")
    parser.add_argument("--checkout", type=Path, help="measure another commit's helper beside")
    parser.add_argument("--first-word", action="store_true")
    options = parser.parse_args()
    if options.first_word:
        first_word()
    else:
        play([ROOT, *filter(None, [options.checkout])], options.changes)


if __name__ == "__main__":
    main()
