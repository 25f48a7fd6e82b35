"""`aria completions`"""

from typing import Annotated, Literal

import typer

from aria_cli.cli.common import new_app, open_aria
from aria_cli.cli.terminal import say
from aria_cli.errors import UsageError
from aria_cli.language.lines import one_line

app = new_app()
PREVIEW_CHARS = 60


@app.command(epilog="Example: source <(aria completions bash)")
def completions(
    shell: Annotated[Literal["bash", "zsh", "fish"] | None, typer.Argument(metavar="SHELL")] = None,
    values: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Print the tab completion script for bash, zsh or fish."""
    if values:
        for value, preview in _values(values):
            say(f"{value}\t{one_line(preview, PREVIEW_CHARS)}")
    elif shell:
        from aria_cli.cli.completion import script

        say(script(shell).rstrip("\n"))
    else:
        raise UsageError("No shell was named.", "Run: aria completions bash (or zsh, or fish)")


def _values(kind: str) -> list[tuple[str, str]]:
    """What the scripts ask for: setting keys, or the ids of one kind with their text."""
    if kind == "setting":
        from aria_cli.config import file, settings

        return [(key, "") for key in file.flatten(settings.Settings())]
    with open_aria(quiet=True) as aria:
        match kind:
            case "claim":
                return [(claim.id, claim.text) for claim in aria.claims(status="all")]
            case "proposal":
                return [(proposal.id, proposal.text) for proposal in aria.proposals()]
            case "conversation":
                return [
                    (conversation.id, conversation.title) for conversation in aria.conversations(limit=200)
                ]
            case "document":
                return [(document.id, document.title or document.source) for document in aria.documents()]
            case "feed":
                return [(feed.id, feed.url) for feed in aria.feeds()]
            case "journal":
                return [(entry.id, entry.goal) for entry in aria.journal()]
    return []
