"""`aria conversations`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import counted, note, report, say, table

if TYPE_CHECKING:
    from aria_cli.conversations.log import Conversation, Message

app = new_app("List and read past conversations.")


@app.command("list", epilog="Example: aria conversations list -n 5")
def list_(
    limit: Annotated[int | None, typer.Option("--limit", "-n", min=1, help="Show only the newest.")] = None,
    as_json: Json = False,
) -> None:
    """List conversations, the most recently active first."""
    with open_aria() as aria:
        report(aria.conversations(limit=limit), as_json, _show_list)


@app.command(epilog="Example: aria conversations show cnv_3")
def show(conversation_id: Annotated[str, typer.Argument(metavar="ID")], as_json: Json = False) -> None:
    """Show one conversation's messages."""
    with open_aria() as aria:
        report(aria.messages(conversation_id), as_json, _show_messages)


def _show_list(conversations: "list[Conversation]") -> None:
    if not conversations:
        note("No conversations yet. Start one with: aria chat")
    table(
        (c.id, f"{c.updated:%Y-%m-%d %H:%M}", counted(c.messages, "message"), c.title) for c in conversations
    )


def _show_messages(messages: "list[Message]") -> None:
    for message in messages:
        details = [f"{message.time:%Y-%m-%d %H:%M}", message.id, message.model]
        if not message.complete:
            details.append("stopped early")
        if message.hidden:
            details.append("taken back, or hidden by a suspended claim")
        say((message.name or message.role, "bold"), ("  " + " · ".join(filter(None, details)), "dim"))
        say(message.text, "\n")
