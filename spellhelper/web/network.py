"""Where the server listens, and how a phone gets there. Nothing here connects out."""

import errno
import io
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

from spellhelper.errors import Message, SetupError

LOOPBACK = "127.0.0.1"
PORT = 7355
"""Fixed, so that a bookmark and a firewall's rule keep working."""
VIRTUAL = (
    *("docker", "veth", "br-", "virbr", "lxc", "lxd", "podman", "cni", "bridge", "vmnet", "vbox"),
    *("tun", "tap", "utun", "wg", "zt", "tailscale", "ppp", "ipsec"),
)
"""How the names of interfaces that a phone cannot reach begin."""
VIRTUAL_ON_WINDOWS = ("virtual", "vpn", "vmware", "wireguard", "tunnel")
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


def home_addresses() -> list[str]:
    """This machine's addresses on local networks, likeliest first."""
    return ranked(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)  # IPv6 ones are tuples.
    )


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (name, address) pairs, the private addresses: real interfaces and 192.168 first."""
    found = []
    for name, text in interfaces:
        address, label = IPv4Address(text), name.lower()
        if address.is_private and not (address.is_loopback or address.is_link_local):
            virtual = label.startswith(VIRTUAL) or any(w in label for w in VIRTUAL_ON_WINDOWS)
            found.append((virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(found)]


def phone_address() -> str:
    if addresses := home_addresses():
        return addresses[0]
    raise SetupError(
        Message("no-network", "This computer is on no local network", "join the phone's Wi-Fi.")
    )


def listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            known = ", ".join(home_addresses()) or "none on a local network"
            message = Message(
                "not-our-address", f"{address} is not this computer's address", f"it has {known}."
            )
        else:
            why = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
            message = Message("port-taken", f"Port {port} {why}", "choose another.")
        raise SetupError(message) from None
    # Connections inherit this. Without it each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def link(origin: str, key: str) -> str:
    """Browsers send nothing after the # to a server, so the key reaches no log."""
    return f"{origin}/#key={key}"


def qr_code(text: str) -> segno.QRCode:
    return segno.make_qr(text, error="l")


def qr_picture(origin: str, key: str) -> bytes:
    file = io.BytesIO()
    qr_code(link(origin, key)).save(file, "png")
    return file.getvalue()
