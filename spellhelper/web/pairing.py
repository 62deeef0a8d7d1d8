"""What a player needs to bring a phone to the page."""

import io

import segno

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


def qr_picture(origin: str, key: str) -> bytes:
    file = io.BytesIO()
    qr_code(link(origin, key)).save(file, "png")
    return file.getvalue()
