"""`elevens web`."""

import webbrowser
from threading import Thread
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def web(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default 8011; 0 is any free port."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play, solve, be coached and see the odds, in your browser.

    The app is served on 127.0.0.1, to this machine alone, until you press Ctrl-C. For a phone,
    build it in a clone with `./run site DIR`, and put that folder on any web host.

    Example: elevens web
    """
    # The server is slow to load, and `--help` loads every command.
    from elevens_cli.web import server

    with server.listen(port) as listening:
        address = f"http://{server.HOST}:{listening.getsockname()[1]}/"
        print(f"The app is at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # on a thread, since a browser in a terminal does not return
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(listening)
