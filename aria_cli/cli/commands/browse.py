"""`aria browse`"""

from typing import Annotated

import typer

from aria_cli.cli.common import new_app, open_aria
from aria_cli.cli.terminal import note, say

app = new_app()


@app.command(epilog="Example: aria browse --port 8700 --no-open")
def browse(
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", show_default="a free one", help="Port to use.")
    ] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
) -> None:
    """See, search and tend your memory in the browser."""
    import threading
    import webbrowser

    from aria_cli.web.serving import serve

    def announce(address: str) -> None:
        say(address)
        note("The address works on this machine only, and only for this run. Press Ctrl-C to stop.")
        if not no_open:  # some browsers return only when their window closes
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(open_aria, port, announce)
