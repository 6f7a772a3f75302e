"""The `ui` command."""

import signal

import click

from suchlike.cli.options import PATH


@click.command()
@click.argument("documents", nargs=-1, type=PATH, metavar="[DOCUMENT]...")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def ui(documents: tuple[str, ...], port: int, no_browser: bool) -> None:
    """Mark a record in your browser, check the rest, and export them.

    It prints its address, which only this computer can reach, and runs until Ctrl+C.

    \b
    suchlike ui report.pdf
    """
    from suchlike.cli.messages import say
    from suchlike.ui.server import Server

    with Server(port) as server:
        if hasattr(signal, "SIGHUP"):  # the terminal is closed; Windows has no such signal
            signal.signal(signal.SIGHUP, lambda *_: server.stop())
        for document in documents:
            server.shelf.copy(document)
        click.echo(server.address)
        say("Open that address in your browser. Press Ctrl+C to stop.")
        server.run(browser=not no_browser)
