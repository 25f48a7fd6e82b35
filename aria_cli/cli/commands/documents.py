"""`aria documents`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, Yes, new_app, open_aria
from aria_cli.cli.terminal import counted, note, report, require_yes, say, table

if TYPE_CHECKING:
    from aria_cli.documents.library import Document, DocumentText

app = new_app("List, read and remove imported documents.")


@app.callback(invoke_without_command=True)
def documents(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_(as_json=as_json)


@app.command("list", epilog="Example: aria documents list --collection home")
def list_(
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="Only this collection.")] = None,
    pinned: Annotated[bool, typer.Option("--pinned", help="Only pinned notes.")] = False,
    catalogue: Annotated[
        bool, typer.Option("--catalogue", help="Only reference data and feed items.")
    ] = False,
    tag: Annotated[
        str | None,
        typer.Option("--tag", metavar="TAG", help="Only those with this tag, or one nested in it."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the documents."""
    with open_aria() as aria:
        found = aria.documents(
            collection=collection, pinned=pinned or None, catalogue=catalogue or None, tag=tag
        )
    if not found and not as_json:
        note(
            "None match."
            if collection or pinned or catalogue or tag
            else "No documents yet. Try: aria import PATH"
        )
    report(found, as_json, _show_list)


@app.command(epilog="Example: aria documents show lease.pdf")
def show(
    document_id: Annotated[
        str, typer.Argument(metavar="ID_PATH_OR_NAME", help="Its id, path, file name or title.")
    ],
    as_json: Json = False,
) -> None:
    """Show a document's guide, links and chunks."""
    with open_aria() as aria:
        report(aria.document(document_id), as_json, _show_text)


@app.command(epilog="Example: aria documents remove doc_3")
def remove(
    target: Annotated[
        str, typer.Argument(metavar="ID_OR_PATH", help="A document or its name, or a file or folder.")
    ],
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Take documents out of aria and out of sync. Their files stay."""
    with open_aria() as aria:
        count = len(aria.remove_document(target, dry_run=True))
        if count < 2 or require_yes(f"Remove {count:,} documents?", yes):
            outcome = f"Removed {counted(count, 'document')}." if count else f"Sync will leave out {target}."
            report(aria.remove_document(target), as_json, lambda _: say(outcome))


def _filing(document: "Document") -> list[str]:
    standing = "pinned" if document.pinned else "catalogue" if document.catalogue else None
    return list(filter(None, [document.collection, standing]))


def _called(document: "Document") -> list[str]:
    """A message, event or contact shares its source with many others, so its title tells it apart."""
    return [document.source] if document.kind == "document" else [document.title, document.source]


def _show_list(documents: "list[Document]") -> None:
    table(
        (d.id, f"{d.date:%Y-%m-%d}", counted(d.chunks, "chunk"), " · ".join([*_called(d), *_filing(d)]))
        for d in documents
    )


def _show_text(document: "DocumentText") -> None:
    say((document.title, "bold"))
    details = [document.id, document.source, document.author, f"{document.date:%Y-%m-%d}", *_filing(document)]
    say((" · ".join(filter(None, [*details, *(f"#{tag}" for tag in document.tags)])), "dim"))
    if document.guide:
        say("\n", ("Guide", "cyan"), "\n", document.guide)
    for heading, sources in (("Links", document.links), ("Backlinks", document.backlinks)):
        if sources:
            say("\n", (heading, "cyan"), "\n", "\n".join(sources))
    for chunk in document.contents:
        place = f"page {chunk.page}" if chunk.page else chunk.heading
        place = ", ".join(filter(None, [place, f"line {chunk.line}" if chunk.line else ""]))
        say("\n", (chunk.id, "cyan"), (f"  {place}".rstrip(), "dim"), "\n", chunk.text)
