"""`aria why`"""

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import report
from aria_cli.cli.turns import show_why

app = new_app()


@app.command(epilog="Example: aria why")
def why(as_json: Json = False) -> None:
    """Show what the last answer used, and where each piece came from."""
    with open_aria() as aria:
        report(aria.why(), as_json, show_why)
