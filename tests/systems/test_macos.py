"""macOS's documented rules, enforced by stand-ins."""

import ctypes
import os
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from spellhelper import SetupError
from spellhelper.capture.screen import DesktopScreen, count_hue
from spellhelper.system import macos
from spellhelper.system.macos import MacOS

VIEW, PANEL = 0x6000_0001_0000, 0x6000_0002_0000
TITLED_UTILITY, NONACTIVATING = 0x11, 0x80
ON_ALL_SPACES, MOVE_TO_ACTIVE_SPACE, BESIDE_FULL_SCREEN = 0x1, 0x2, 0x100


class Function:
    """A C function, whose result is nonsense until its type is declared."""

    argtypes = restype = None

    def __init__(self, body):
        self.body, self.calls = body, 0

    def __call__(self, *arguments):
        assert self.restype is not None
        assert len(self.argtypes or ()) == len(arguments)
        self.calls += 1
        return self.body(*(getattr(argument, "value", argument) for argument in arguments))


class AppKit:
    """One panel as Qt makes it. What would throw an Objective-C exception fails the test."""

    def __init__(self, *, has_private_call):
        self.style, self.behaviour = TITLED_UTILITY, MOVE_TO_ACTIVE_SPACE | BESIDE_FULL_SCREEN
        self.activates, self.has_private_call, self.names = True, has_private_call, []
        self.sel_registerName, self.objc_msgSend = Function(self.register), Function(self.send)

    def register(self, name):
        self.names.append(name.decode())
        return len(self.names)

    def send(self, receiver, selector, argument=None):
        message = self.names[selector - 1]
        assert receiver == (VIEW if message == "window" else PANEL)
        match message:
            case "window":
                return PANEL
            case "styleMask":
                return self.style
            case "setStyleMask:":
                self.style = argument
            case "respondsToSelector:":
                assert self.objc_msgSend.restype is ctypes.c_bool
                return self.has_private_call
            case "_setPreventsActivation:" if self.has_private_call:
                self.activates = not argument
            case "setCollectionBehavior:":
                assert not (argument & ON_ALL_SPACES and argument & MOVE_TO_ACTIVE_SPACE)
                self.behaviour = argument
            case _:
                pytest.fail(f"unrecognized selector {message}")
        return 0


@pytest.fixture
def graphics(pretend, monkeypatch):
    state = SimpleNamespace(allowed=False, IMAGE_OPTIONS=0x13)
    state.CGPreflightScreenCaptureAccess = Function(lambda: state.allowed)
    state.CGRequestScreenCaptureAccess = Function(lambda: state.allowed)
    pretend(MacOS)
    monkeypatch.setattr(macos, "_library", lambda _: state)
    monkeypatch.setitem(sys.modules, "mss.darwin", state)
    return state


def test_without_permission_it_is_asked_for_and_the_setting_is_named(graphics):
    with pytest.raises(SetupError, match="Screen Recording"):
        DesktopScreen()
    assert graphics.CGRequestScreenCaptureAccess.calls == 1


def test_with_permission_nothing_is_asked_and_grabs_have_retina_pixels(graphics):
    graphics.allowed = True
    MacOS().prepare_capture()
    assert (graphics.CGRequestScreenCaptureAccess.calls, graphics.IMAGE_OPTIONS) == (0, 0)


def test_raising_a_hint_does_not_activate_the_program(monkeypatch):
    monkeypatch.setenv("QT_MAC_SET_RAISE_PROCESS", "1")
    MacOS().prepare_qt()
    assert os.environ["QT_MAC_SET_RAISE_PROCESS"] == "0"


@pytest.mark.parametrize("has_private_call", [True, False])
def test_a_floating_panel_is_clicked_without_activating(monkeypatch, has_private_call):
    kit = AppKit(has_private_call=has_private_call)
    monkeypatch.setattr(macos, "_library", lambda _: kit)
    MacOS().keep_inactive("offscreen", 1)
    assert kit.objc_msgSend.calls == 0
    MacOS().keep_inactive("cocoa", VIEW)
    assert kit.style == TITLED_UTILITY | NONACTIVATING
    assert kit.behaviour == ON_ALL_SPACES | BESIDE_FULL_SCREEN
    assert kit.activates != has_private_call


@pytest.mark.parametrize(
    ("shown", "is_mark"),
    [
        pytest.param((255, 122, 0), True, id="sRGB"),
        pytest.param((238, 130, 49), True, id="Display P3"),
        pytest.param((228, 121, 27), True, id="Adobe RGB"),
        pytest.param((255, 191, 0), False, id="amber"),
        pytest.param((255, 59, 48), False, id="red"),
        pytest.param((250, 215, 180), False, id="cream"),
        pytest.param((110, 55, 0), False, id="brown"),
    ],
)
def test_our_marks_are_known_in_the_displays_own_colours(shown, is_mark):
    assert count_hue(np.full((2, 3, 3), shown, np.uint8), (255, 122, 0)) == 6 * is_mark
