"""The requests that use the computer's own screen, which no other device may make."""

import threading
from subprocess import Popen

from spellhelper.errors import InputError
from spellhelper.play.session import Session
from spellhelper.web.values import Feature, Values


def grab(session: Session, _: Values) -> str:
    from spellhelper.live.location import GameLocation

    return session.show(GameLocation().read_once())


class Overlay:
    """Runs `capture` with the session's choices, and takes up its game when it ends."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None

    def start(self, session: Session, _: Values) -> None:
        from spellhelper.live.location import start_overlay

        if self._process or session.is_live:
            raise InputError("The game is being watched already: stop that first.")
        chosen, file = session.view().settings, session.words.file
        self._process = start_overlay(
            f"--rules={chosen.rules}",
            f"--mode={chosen.mode}",
            f"--words={file}" if file else f"--vocabulary={chosen.vocabulary}",
            *[f"--{chosen.help}"] * (chosen.help != "best"),
        )
        threading.Thread(target=self._await, args=[session, self._process], daemon=True).start()

    def feature(self) -> Feature:
        return Feature(
            commands={"grab": grab, "overlay": self.start},
            slow={"grab"},
            local={"grab", "overlay"},
            state=lambda *_: {"has_overlay": self._process is not None},
        )

    def _await(self, session: Session, process: Popen[bytes]) -> None:
        if process.wait() > 0:
            session.warn("The overlay failed: run `spellhelper capture` to see why.")
        self._process = None
        session.resume()
