"""What a player needs to bring a phone to the page."""

import segno

from spellhelper.render.records import Record

CAUTION = (
    "The connection is not encrypted: anyone on the same network could read it, key and all. "
    "Use it at home, not on public Wi-Fi."
)
CHECKS = (
    "The phone is on the same Wi-Fi, and not on a guest network, mobile data or a VPN.",
    "The computer's firewall lets Python in. On Windows, the network must be set to Private.",
    "On an iPhone or a Mac, the browser or terminal has the Local Network permission.",
    "The router does not keep devices apart (access-point isolation).",
    "The address is the computer's own on that Wi-Fi. If not, give the right one with --address.",
)


def link(origin: str, key: str) -> str:
    """Browsers send nothing after the # to a server, so the key reaches no log."""
    return f"{origin}/#key={key}"


def qr_code(text: str) -> segno.QRCode:
    return segno.make_qr(text, error="l")


def pairing_view(origin: str, key: str) -> Record:
    """The QR code, as the places of its dark squares."""
    rows = list(qr_code(link(origin, key)).matrix_iter())
    dark = [(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square]
    return {"size": len(rows), "dark": dark, "caution": CAUTION, "checks": CHECKS}
