"""`spellhelper serve`"""

from __future__ import annotations

import io
import threading
import webbrowser
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.cli import options
from spellhelper.cli.output import note, show, show_json, warn
from spellhelper.errors import InputError
from spellhelper.settings import Settings, load_settings

if TYPE_CHECKING:
    from spellhelper.web.server import Origins

PORT = 7355
"""Fixed, so that a bookmark and a firewall's rule keep working."""


def parse_address(text: str) -> str:
    try:
        address = IPv4Address(text.strip())
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise InputError(f"{text!r} is not one computer's address, such as 192.168.1.20.")
    return str(address)


@click.command()
@click.option("--phone", is_flag=True, help="Also listen on the home network, unencrypted.")
@click.option(
    "--address",
    type=parse_address,
    metavar="IP",
    help="This computer's address for the phone. Implies --phone.  [default: found]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"0 takes any free port.  [default: {PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--new-key", is_flag=True, help="Renew the key, locking out whoever had the old one.")
@options.rules
@options.word_list
@click.option("--json", "as_json", is_flag=True, help="Print the link and the key as one line.")
def serve(
    phone: bool,
    address: str | None,
    port: int,
    no_browser: bool,
    new_key: bool,
    rules: str | None,
    mode: str | None,
    vocabulary: str | None,
    words: Path | None,
    as_json: bool,
) -> None:
    """Open the page, for this computer's browser or your phone.

    Ctrl+C stops it. The game is kept.

    \b
    Example:
      spellhelper serve --phone
    """
    from spellhelper.web.network import phone_address

    serve_page(
        load_settings(rules=rules, mode=mode, vocabulary=vocabulary),
        words,
        port=port,
        address=address or (phone_address() if phone else None),
        browser=not no_browser,
        new_key=new_key,
        as_json=as_json,
    )


def serve_page(
    settings: Settings,
    words: Path | None,
    *,
    screen: str = "",
    port: int = PORT,
    address: str | None = None,
    browser: bool = True,
    new_key: bool = False,
    as_json: bool = False,
) -> None:
    """Serve the page until Ctrl+C. The browser opens at `screen`: `live` is "Watch my game"."""
    from spellhelper.web.keys import Keys, stored_key
    from spellhelper.web.pairing import link
    from spellhelper.web.server import run_server
    from spellhelper.web.table import Table

    keys = Keys(stored_key())
    table = Table(settings, words, warn)

    def on_ready(origins: Origins) -> None:
        if new_key:  # Not before: a start that fails must lock nobody out.
            keys.renew()
        table.warm_up()
        at_screen = f"&screen={screen}" * bool(screen)
        url = link(origins.computer, keys.key) + at_screen
        phone_url = origins.phone and link(origins.phone, keys.key)
        if as_json:
            show_json({"url": url, "key": keys.key} | ({"phone": phone_url} if phone_url else {}))
        else:
            show([f"On this computer: {url}", *_for_the_phone(phone_url)])
        _advise(phone=phone_url is not None)
        if browser:
            opening = f"{origins.computer}/#ticket={keys.ticket}{at_screen}"
            threading.Thread(target=webbrowser.open, args=[opening], daemon=True).start()

    run_server(table, keys, port, address, on_ready)


def _for_the_phone(url: str | None) -> list[str]:
    from spellhelper.web.pairing import qr_code

    if url is None:
        return []
    drawing = io.StringIO()
    qr_code(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    # The blocks are the code's light squares, so they must be white on any terminal.
    styled = [click.style(row, fg=(255, 255, 255), bg=(0, 0, 0)) for row in rows]
    return [f"On your phone:    {url}", "", *styled, ""]


def _advise(phone: bool) -> None:
    from spellhelper.web.pairing import CAUTION, CHECKS

    if phone:
        warn(CAUTION)
        note("If the phone cannot connect, check that:")
        for check in CHECKS:
            note(f"  {check}")
    note("Ctrl+C stops it." if phone else "Add --phone to use it from a phone. Ctrl+C stops it.")
