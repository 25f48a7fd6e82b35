"""The store as one Markdown file for a person to read."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from aria_cli.claims import queries
from aria_cli.claims.claim import STATUSES
from aria_cli.conversations import log, rollups
from aria_cli.documents import library
from aria_cli.learning import proposals
from aria_cli.store import items
from aria_cli.store.store import Store

_HOW_TO_RESTORE = "To restore aria, use an export that ends in `.jsonl`."
_TITLE = "# Exported from aria\n"
_INLINE_MARKUP = re.compile(r"[\\`*\[\]<>]|(?<!\w)_|_(?!\w)")
_LINK_MARKUP = re.compile(r"[\\\[\]]")
# They would act on a terminal, or turn the text around.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def is_export(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(200).decode(errors="replace")
    return start.startswith(_TITLE) and _HOW_TO_RESTORE in start


def written(store: Store) -> Iterator[str]:
    """The file, piece by piece, within `store.read()`."""
    yield f"{_TITLE}\n{store.now():%Y-%m-%d %H:%M}. {_HOW_TO_RESTORE}\n"
    sections = {
        "Claims": _claims,
        "Waiting for review": _proposals,
        "Rollups": _rollups,
        "Journal": _journal,
        "Conversations": _conversations,
        "Documents": _documents,
    }
    for heading, section in sections.items():
        for count, piece in enumerate(section(store)):
            yield piece if count else f"\n## {heading}\n{piece}"


def _claims(store: Store) -> Iterator[str]:
    claims = sorted(queries.listed(store, status=None), key=lambda claim: STATUSES.index(claim.status))
    for status, group in groupby(claims, key=lambda claim: claim.status):
        yield f"\n### {status.capitalize()}\n\n"
        for claim in group:
            details = [claim.id, claim.type, claim.importance, claim.scope, f"said {claim.time:%Y-%m-%d}"]
            details += [claim.status_label(), f"by {claim.replaced_by}" if claim.replaced_by else ""]
            yield f"- {_inline(claim.text)} ({_inline(', '.join(filter(None, details)))})\n"


def _proposals(store: Store) -> Iterator[str]:
    for proposal in proposals.waiting(store):
        yield f"\n- {_inline(proposal.question())} ({proposal.id})\n"


def _rollups(store: Store) -> Iterator[str]:
    for rollup in rollups.listed(store):
        project = "" if rollup.scope == items.GLOBAL else f", {_inline(rollup.scope)}"
        yield f"\n### {rollup.label}{project}\n\n"
        yield from (f"- {_inline(line)}\n" for line in rollup.text.splitlines())


def _journal(store: Store) -> Iterator[str]:
    for entry in items.select(store, "kind = 'journal' ORDER BY time DESC, key DESC"):
        yield (
            f"\n### {entry.time:%Y-%m-%d %H:%M} {_inline(entry.label)}".rstrip() + f"\n\n{_quote(entry.text)}"
        )


def _conversations(store: Store) -> Iterator[str]:
    for conversation in log.recent(store):
        yield f"\n### {conversation.started:%Y-%m-%d} {_inline(conversation.title)} ({conversation.id})\n"
        for message in log.messages(store, conversation.id):
            hidden = ", taken back or hidden by a suspended claim" if message.hidden else ""
            yield f"\n**{_inline(message.name or message.role)}**, {message.time:%Y-%m-%d %H:%M}{hidden}\n\n"
            yield _quote(message.text)


def _documents(store: Store) -> Iterator[str]:
    for document in library.listed(store):
        details = [document.id, document.source, f"{document.date:%Y-%m-%d}", document.collection]
        details += ["pinned" if document.pinned else "", "catalogue" if document.catalogue else ""]
        yield f"\n### {_inline(document.title)}\n\n{_inline(', '.join(filter(None, details)))}\n"
        place = ""
        for chunk in library.text_of(store, document.id).contents:
            if place != (
                place := ", ".join(filter(None, [chunk.heading, f"page {chunk.page}" if chunk.page else ""]))
            ):
                yield f"\n**{_inline(place)}**\n" if place else ""
            yield f"\n{_quote(chunk.text)}"


def _inline(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", _visible(" ".join(text.split())))


def _quote(text: str) -> str:
    """A block quote, which keeps headings and unclosed fences from spilling over. No tag or link is live."""
    lines = (_LINK_MARKUP.sub(r"\\\g<0>", _visible(line)).replace("<", "&lt;") for line in text.splitlines())
    return "".join(f"> {line}".rstrip() + "\n" for line in lines)


def _visible(line: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], line)
