"""`pommel serve`."""

import errno
import os
import secrets
import signal
import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread

import click

from pommel import games
from pommel.cli import flags
from pommel.cli.output import Form, show
from pommel.errors import BadInput, PommelError

DEFAULT_PORT = 8420
_GRACE_S = 1


@click.command("serve", epilog="\b\nExample:\n  pommel serve\n  pommel serve --lan --table fight.pommel")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"{DEFAULT_PORT} unless given, or any free one if that is taken.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--lan", is_flag=True, help="Let phones on this network in, by a link with a secret token.")
@click.option("--table", metavar="FILE", help="Serve this table, not the current one.")
@flags.as_json
def command(port: int | None, no_browser: bool, lan: bool, table: str | None, form: Form) -> None:
    """Open the page: armory, attacks, odds, homebrew, the table and the rules. It serves a JSON API too."""
    import uvicorn

    from pommel.app.campaign.table import Table
    from pommel.web.server import application

    if table == "":
        raise BadInput("--table needs the name of a file.", field="table")
    if table:
        Table(table).snapshot()
    listener = _listen("" if lan else "127.0.0.1", port)
    token = secrets.token_urlsafe(16) if lan else None
    hosts = ["127.0.0.1", *(_network_addresses() if lan else ())]
    links = [f"http://{host}:{listener.getsockname()[1]}/" + (f"?token={token}" if token else "") for host in hosts]
    lines = [
        f"pommel is at {links[0]}",
        *(f"On this network: {link}" for link in links[1:]),
        *["This machine has no network address, so no phone can reach it yet."] * (lan and len(links) == 1),
        "Press Ctrl+C to stop.",
    ]
    config = uvicorn.Config(application(table, token), log_level="warning", proxy_headers=False, ws="none")
    server = uvicorn.Server(config)
    for each in signal.SIGINT, signal.SIGTERM:
        signal.signal(each, lambda *_: setattr(server, "should_exit", True))
    show({"url": links[0], "network": links[1:]}, lambda _: lines, form)
    # Threads swap more often, so that a long comparison does not hold up a tap at the table.
    sys.setswitchinterval(0.0005)
    Thread(target=_warm_up, daemon=True).start()
    if not no_browser:
        Thread(target=webbrowser.open, args=(links[0],), daemon=True).start()
    serving = Thread(target=server.run, args=([listener],), daemon=True)
    serving.start()
    while serving.is_alive() and not server.should_exit:
        serving.join(0.1)
    # A long request cannot be interrupted, so it ends with the process. Each change is one transaction, and is
    # then whole or not made at all.
    serving.join(_GRACE_S)


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((host, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        cause = os.strerror(error.errno or 0).lower()
        raise BadInput(f"Cannot listen on port {port or DEFAULT_PORT}: {cause}. Try another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _network_addresses() -> list[str]:
    from ifaddr import get_adapters

    addresses = [each.ip for adapter in get_adapters() for each in adapter.ips]
    return [each for each in addresses if isinstance(each, str) and not each.startswith(("127.", "169.254."))]


def _warm_up() -> None:
    """Read the catalogs before the first request needs them. If one fails, that request will say why."""
    from pommel.web.queries import library

    for name in games.names():
        with suppress(PommelError):
            len(library(name).facts)
