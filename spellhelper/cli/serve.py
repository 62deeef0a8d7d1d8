"""`spellhelper serve`, `gui` and `practice`, which all open the page."""

from __future__ import annotations

import io
import signal
import threading
from contextlib import closing, suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.cli import options
from spellhelper.cli.common import new_session
from spellhelper.cli.output import note, show, show_json, warn
from spellhelper.errors import InputError
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings
from spellhelper.sources import load_content, read_source
from spellhelper.web.network import CAUTION, CHECKS, PORT, link, phone_address, qr_code

if TYPE_CHECKING:
    from spellhelper.play.session import Session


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
    words: Path | None,
    as_json: bool,
    **choices: str | None,
) -> None:
    """Open the page, for this computer's browser or your phone.

    Ctrl+C stops it. The game is kept.

    \b
    Example:
      spellhelper serve --phone
    """
    address = address or (phone_address() if phone else None)
    serve_page(
        _resumed(words, **choices),
        port=port,
        address=address,
        browser=not no_browser,
        new_key=new_key,
        as_json=as_json,
    )


@click.command()
@click.argument("source", type=options.SOURCE, required=False)
@options.rules
@options.word_list
def gui(source: str | None, words: Path | None, **choices: str | None) -> None:
    """Open the page in your browser, on a board if you name one.

    SOURCE is a screenshot, a text board, or - for standard input. Ctrl+C stops it.

    \b
    Example:
      spellhelper gui screenshot.png
    """
    board = read_source(*load_content(source)) if source else None
    session = _resumed(words, **choices)
    if board:
        session.show(board)
    serve_page(session, screen="opened" * bool(board))


@click.command()
@options.word_list
def practice(vocabulary: str | None, words: Path | None) -> None:
    """Open the page on puzzles made from your own misses.

    With none due, they come from new towers. Ctrl+C stops it.

    \b
    Example:
      spellhelper practice
    """
    serve_page(_resumed(words, vocabulary=vocabulary), screen="review/practice")


def _resumed(words: Path | None, **choices: str | None) -> Session:
    """A session on the latest stored game. `choices` replace the saved settings."""
    settings = load_settings(**choices)
    session = new_session(WordChoice(words, settings.vocabulary, warn), settings)
    session.resume()
    return session


def serve_page(
    session: Session,
    *,
    screen: str = "",
    port: int | None = None,
    address: str | None = None,
    browser: bool = True,
    new_key: bool = False,
    as_json: bool = False,
) -> None:
    """Serve the page until Ctrl+C or its Quit, then close the session. It opens at `screen`."""
    from spellhelper.web.server import PageServer

    has_quit = threading.Event()
    # A plain exit, unlike death by a signal, also ends the planner's compiling.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        closing(session),
        closing(PageServer(session, port, address, has_quit.set)) as server,
    ):
        key = server.keys.renew() if new_key else server.keys.key  # A failed start locks none out.
        url, phone_url = server.link(screen), server.phone and link(server.phone, key)
        if as_json:
            show_json({"url": url, "key": key} | ({"phone": phone_url} if phone_url else {}))
        else:
            show([f"On this computer: {url}", *_for_the_phone(phone_url)])
        _advise(phone=phone_url is not None)
        if browser:
            server.open(screen)
        session.warm_up()
        while not has_quit.wait(1):  # On Windows, Ctrl+C gets through only between waits.
            pass


def _for_the_phone(url: str | None) -> list[str]:
    if url is None:
        return []
    drawing = io.StringIO()
    qr_code(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    # The blocks are the code's light squares, so they must be white on any terminal.
    styled = [click.style(row, fg=(255, 255, 255), bg=(0, 0, 0)) for row in rows]
    return [f"On your phone:    {url}", "", *styled, ""]


def _advise(phone: bool) -> None:
    if phone:
        warn(CAUTION)
        note("If the phone cannot connect, check that:")
        for check in CHECKS:
            note(f"  {check}")
    note("Ctrl+C stops it." if phone else "`serve --phone` lets a phone in. Ctrl+C stops it.")
