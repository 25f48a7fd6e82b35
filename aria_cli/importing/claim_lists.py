"""Imports a plain list of memories as claims."""

import json
import re
from typing import Any

from aria_cli.claims import queries
from aria_cli.documents.content import UnreadableError
from aria_cli.errors import Remedy
from aria_cli.importing import withholding
from aria_cli.importing.batch import Batch
from aria_cli.importing.formats import frontmatter, readers
from aria_cli.importing.formats.decoding import text_of
from aria_cli.language import markdown, units
from aria_cli.language.sameness import canonical
from aria_cli.learning.remembering import remember
from aria_cli.store import markers

_TYPED_BULLET = re.compile(r"(?:[•–]\s++)?(?:\[[ xX]\]\s++)?")  # those that Markdown does not know
_TEXT_FIELDS = ("memory", "text", "content", "fact")
_LIST_FIELDS = ("memories", "results", "facts")
_JUDGED_AT_ONCE = 300  # the next dream classifies and compares the rest
_SHAPE = 'Give one memory on each line, or a JSON list of strings or of objects with a "text".'


def import_list(batch: Batch, data: bytes, name: str) -> None:
    """Remember each entry once: importing the list again undoes no correction and no forgetting."""
    store, entries = batch.store, _entries(batch, data, name)
    if not entries:
        raise UnreadableError("It holds no memories.", _SHAPE)
    held = {canonical(claim.text) for claim in queries.listed(store, status=None)}
    withheld = []
    for done, entry in enumerate(entries):
        store.listener.progress("Remembering", done, len(entries))
        # A bare word could be guessed from its digest, so it is known by its place in the list.
        is_bare = units.is_bare(canonical(entry))
        origin = f"listed at:{name}:{done}" if is_bare else f"listed:{entry}"
        is_held = canonical(entry) in held
        text = entry if batch.options.again or is_held else markers.without_forgotten(store, entry)
        was_listed = not batch.options.again and bool(markers.marked(store, [origin, f"listed:{entry}"]))
        is_gone = was_listed and not is_held and not markers.is_marked(store, f"repeated {origin}")
        if is_gone or text != entry:
            withheld.append(done + 1)
        if is_gone or not text:
            batch.counts["skipped"] += 1
        elif was_listed:
            batch.counts["unchanged"] += 1
        else:
            with batch.attempt(f"{name}, entry {done + 1}"):
                saved = remember(store, text, later=done >= _JUDGED_AT_ONCE)
                is_reworded = canonical(saved.text) != canonical(entry)  # so no claim will hold its words
                markers.mark(store, [origin, f"repeated {origin}"] if is_reworded else [origin])
                held.add(canonical(saved.text))
                batch.counts.update(["unchanged"] if saved.known else ["added", "claims"])
    store.listener.progress("Remembering", len(entries), len(entries))
    batch.withheld += withholding.of_list(name, withheld)


def _entries(batch: Batch, data: bytes, name: str) -> list[str]:
    if readers.format_of(name) not in (None, "text", "Markdown"):
        raise UnreadableError("It is not a plain list.", _SHAPE)
    try:
        text, warning = text_of(data, batch.options.encoding or None)
    except UnreadableError as error:
        raise UnreadableError("It is not a plain list.", _SHAPE) from error
    batch.warn(name, warning, Remedy.NAME_ENCODING)
    text = text.strip()
    if re.match(r'\{\s*"|\[\s*["{\]]', text):
        return [entry.strip() for entry in _from_json(text) if entry.strip()]
    return list(filter(None, map(_entry, frontmatter.split(text)[1].split("\n"))))


def _entry(line: str) -> str:
    """A line without its bullet or number. Nothing if it only heads the lines below."""
    tokens = markdown.blocks(line.strip())
    text = "".join(token.content for token in tokens if token.type == "inline")
    marks = [token.type for token in markdown.inline(line.strip().rstrip(":")) if token.content or token.tag]
    is_heading = marks == ["strong_open", "text", "strong_close"] or any(
        t.type == "heading_open" for t in tokens
    )
    if is_heading or text.endswith((":", "：")) or not any(map(str.isalpha, text)):
        return ""
    return _TYPED_BULLET.sub("", text, count=1)


def _from_json(text: str) -> list[str]:
    try:
        try:
            return _texts(json.loads(text))
        except json.JSONDecodeError:
            return _texts([json.loads(line) for line in text.split("\n") if line.strip()])
    except (ValueError, RecursionError) as error:
        raise UnreadableError("It is not valid JSON.", _SHAPE) from error


def _texts(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for inner in value for text in _texts(inner)]
    # What has a role or a kind is a chat or an export, in which not everything is the user's own claim.
    if isinstance(value, dict) and value.get("role") is None and "kind" not in value:
        for name in (*_LIST_FIELDS, *_TEXT_FIELDS):
            if name in value:
                return _texts(value[name])
    raise UnreadableError("It is not a list of memories.", _SHAPE)
