"""One picture of a Wayland desktop: by grim where that works, and else by the desktop portal."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from spellhelper.capture import display
from spellhelper.capture.pictures import decode_picture
from spellhelper.capture.tools import TIMEOUT_SECONDS, ToolError, picture_from
from spellhelper.errors import Message, SetupError
from spellhelper.geometry import Pixels
from spellhelper.system.packages import install_command

CONSENT_SECONDS = 120
"""How long the player has to answer the desktop's question."""

_PORTAL, _DESKTOP = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_STORE = "org.freedesktop.impl.portal.PermissionStore"
_GRANTED, _CANCELLED, _FAILED = range(3)


def screenshot() -> Pixels:
    """The whole desktop. This may wait for the player's consent."""
    with suppress(ToolError):
        return from_grim()
    return from_portal()


def from_grim() -> Pixels:
    """Quick and silent, but only on compositors such as sway and Hyprland. Raises ToolError."""
    picture = picture_from("grim", "-l", "0", "-")
    if not picture.any():
        raise ToolError("grim gave a black picture")
    return picture


def from_portal() -> Pixels:
    answer, results = _ask_portal(interactive=False)
    if answer == _FAILED and not _has_been_denied():
        # GNOME asks for consent only on behalf of the focused program, but anyone may open its
        # own screenshot dialog.
        answer, results = _ask_portal(interactive=True)
    if answer != _GRANTED or "uri" not in results:
        remedy = f"allow it when asked, or in the desktop's privacy settings, {display.USE_A_FILE}."
        raise SetupError(Message("screenshot-refused", "Wayland gave no screenshot", remedy))
    _signature, address = results["uri"]
    file = Path(os.fsdecode(unquote_to_bytes(urlsplit(address).path)))
    try:
        content = file.read_bytes()
    except OSError as error:
        raise _no_portal(f"cannot read {file}: {error.strerror}") from None
    with suppress(OSError):
        file.unlink()  # The portal leaves it among the player's pictures.
    return decode_picture(content, "The desktop's screenshot")


def _ask_portal(*, interactive: bool) -> tuple[int, dict[str, Any]]:
    """Call `Screenshot`, and wait for the `Response` signal of the request that it makes."""
    from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
    from jeepney.io.blocking import Proxy, open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    token = f"spellhelper{os.urandom(6).hex()}"
    options = {"handle_token": ("s", token), "interactive": ("b", interactive)}
    portal = DBusAddress(_DESKTOP, _PORTAL, "org.freedesktop.portal.Screenshot")
    call = new_method_call(portal, "Screenshot", "sa{sv}", ("", options))
    try:
        connection = open_dbus_connection()
    except (KeyError, OSError, RuntimeError, ValueError):
        raise _no_portal("there is no session bus") from None
    with connection:
        sender = connection.unique_name.removeprefix(":").replace(".", "_")
        response = MatchRule(
            type="signal",
            interface="org.freedesktop.portal.Request",
            member="Response",
            path=f"{_DESKTOP}/request/{sender}/{token}",
        )
        try:
            # Subscribe first: the signal can come before the call's own reply.
            Proxy(message_bus, connection, timeout=TIMEOUT_SECONDS).AddMatch(response)
            with connection.filter(response) as signals:
                unwrap_msg(connection.send_and_get_reply(call, timeout=CONSENT_SECONDS))
                signal = connection.recv_until_filtered(signals, timeout=CONSENT_SECONDS)
        except DBusErrorResponse as error:
            raise _no_portal(str(error.data[0] if error.data else error.name)) from None
        except OSError:
            raise _no_portal("it gave no answer") from None
    answer, results = signal.body
    return answer, results


def _has_been_denied() -> bool:
    """The portal reports Deny as a failure, but records it. It alone knows our name there."""
    from jeepney import DBusAddress, DBusErrorResponse, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    store = DBusAddress(f"/{_STORE.replace('.', '/')}", _STORE, _STORE)
    call = new_method_call(store, "Lookup", "ss", ("screenshot", "screenshot"))
    with suppress(DBusErrorResponse, OSError), open_dbus_connection() as connection:
        by_program, _ = unwrap_msg(connection.send_and_get_reply(call, timeout=TIMEOUT_SECONDS))
        return ["no"] in by_program.values()
    return False


def _no_portal(reason: str) -> SetupError:
    cause = f"Cannot use Wayland's desktop portal ({reason})"
    remedy = (
        f"run `{install_command('portal')}` and add your desktop's back end for it, "
        f"{display.USE_A_FILE}."
    )
    return SetupError(Message("no-portal", cause, remedy))
