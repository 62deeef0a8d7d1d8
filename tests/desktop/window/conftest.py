"""The real window, under Xvfb and openbox."""

import time
from contextlib import closing
from functools import partial
from unittest import mock

import pytest

from benchmarks.rig.desktop import PROGRAMS, Desktop
from spellhelper.play.planning import PlanRequest
from spellhelper.settings import Settings

pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spellhelper.desktop.window import plan_pane
from spellhelper.desktop.window.main import MainWindow

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 600
"""Seconds. The first plan may have to compile."""
PLAN_WORK = 600


class Player:
    """Uses a window by keyboard and mouse, and waits for it to answer."""

    def __init__(self, window):
        self.window, self.pages, self.actions = window, window.pages, window.menus.actions
        self.tower, self.search, self.banner = (
            self.pages.tower,
            self.pages.search,
            self.pages.banner,
        )
        window.show()
        assert QTest.qWaitForWindowActive(window, 20_000)

    @property
    def state(self):
        return self.pages.link.state

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            QApplication.processEvents()
            time.sleep(0.005)

    def settle(self):
        QApplication.processEvents()
        self.until(lambda: not self.pages.jobs.busy)

    def planned(self):
        self.settle()
        self.until(lambda: not self.state.planning)
        self.settle()
        return self.state.guide

    def plan(self):
        """A fixed amount of work, so that a busy machine finds the same plan."""
        with mock.patch.object(plan_pane, "PlanRequest", partial(PlanRequest, work=PLAN_WORK)):
            self.press("p", ctrl=True)
        assert self.tower.is_on_plan_tab
        return self.planned()

    def open(self, path):
        self.window.opener.open(path)
        self.settle()
        return self

    def press(self, key, *, ctrl=False):
        key = getattr(Qt.Key, f"Key_{key}") if len(key) > 1 else key
        modifiers = Qt.KeyboardModifier
        held = modifiers.ControlModifier if ctrl else modifiers.NoModifier
        self.until(QApplication.focusWidget)
        QTest.keyClick(QApplication.focusWidget(), key, held)
        self.settle()

    def push(self, button):
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT)
        self.settle()

    def command(self, name, answer=None):
        """`answer` fills in the dialog that the command opens."""

        def reply():
            if dialog := QApplication.activeModalWidget():
                timer.stop()
                answer(dialog)
                dialog.accept()

        timer = QTimer(interval=10)
        timer.timeout.connect(reply)
        if answer:
            timer.start()
        assert self.actions[name].isEnabled()
        self.actions[name].trigger()
        self.settle()
        assert not timer.isActive()
        self.window.activateWindow()

    def type_board(self, text):
        self.command("Type", lambda dialog: dialog.editor.setPlainText(text))

    def at(self, cell):
        return QPointF(*self.tower.board.lattice().centre(cell)).toPoint()

    def click(self, cell):
        QTest.mouseClick(self.tower.board, LEFT, pos=self.at(cell))

    def drag(self, path):
        QTest.mousePress(self.tower.board, LEFT, pos=self.at(path[0]))
        for cell in path:
            QTest.mouseMove(self.tower.board, self.at(cell))
        QTest.mouseRelease(self.tower.board, LEFT, pos=self.at(path[-1]))
        self.settle()


@pytest.fixture(scope="module")
def screen(need):
    need(*PROGRAMS)
    with closing(Desktop()) as desktop, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", desktop.env["DISPLAY"])
        patch.setenv("XDG_SESSION_TYPE", "x11")
        application = QApplication(["test", "-platform", "xcb"])
        yield desktop
        application.shutdown()


@pytest.fixture
def start(screen, monkeypatch):
    """Open a window. An exception in any of its slots fails the test."""
    faults, players = [], []
    monkeypatch.setattr("sys.excepthook", lambda *fault: faults.append(fault))

    def start_window(word_file=None, **settings):
        players.append(Player(MainWindow(Settings(**settings), word_file)))
        return players[-1]

    yield start_window
    for player in players:
        player.settle()
        player.window.close()
        assert "Something went wrong" not in player.banner.text
    assert not faults


@pytest.fixture
def player(start, word_file):
    return start(word_file)


@pytest.fixture
def opened(player, samples):
    return player.open(samples / "puzzmo.txt")
