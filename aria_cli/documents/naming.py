"""Finds documents by what people call them: an id, a path, a file name, a title or an alias."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.errors import NotFoundError, UsageError
from aria_cli.language.sameness import canonical
from aria_cli.language.tokens import UNSPACED
from aria_cli.store.ids import parse_id
from aria_cli.store.store import Store

_CANDIDATES_SHOWN = 20
_TITLES = (library.TITLE, library.NAME, library.ALIASES)


class Naming(NamedTuple):
    """A stretch of a text that is what some documents are called."""

    start: int
    stop: int
    ids: list[str]
    certain: bool  # an id or a file name, whereas a title may be ordinary words


def plain(name: str) -> str:
    """The form in which names are compared: `Boiler-Log` and `boiler log` are one name."""
    return canonical(name.replace("-", " ").replace("_", " ").replace("\\", "/"))


def resolve(store: Store, name: str) -> Document:
    """The one document that goes by the name. If several do, the error lists them."""
    if parse_id(name):
        return library.get(store, name)
    found = in_order(store, _called(store, name))
    if not found:
        raise NotFoundError(
            f"No document has the id, path or name {name}.", "Find it with: aria documents list"
        )
    if len(found) > 1:
        lines = [f"  {d.id}  {d.source} · {d.title}" for d in found[:_CANDIDATES_SHOWN]]
        if len(found) > len(lines):
            lines.append(f"  … and {len(found) - len(lines):,} more")
        raise UsageError(
            "\n".join([f"{len(found):,} documents go by {name}:", *lines]), "Name one by its id or its path."
        )
    return found[0]


def all_from(store: Store, source: str) -> list[Document]:
    """The documents of one upload or address, such as the events of a calendar."""
    return in_order(store, [key for key, its in library.sources(store).items() if its == source])


def in_order(store: Store, ids: Iterable[str]) -> list[Document]:
    """The documents in the order of their sources, and those of one source by date."""
    return sorted(library.by_ids(store, ids).values(), key=lambda document: (document.source, document.date))


def within(store: Store, text: str) -> list[Naming]:
    """Where a text, which must be `plain`, names documents. The certain come first, then the longest."""
    found = [*_ids_within(store, text), *_files_within(store, text), *_titles_within(store, text)]
    return sorted(found, key=lambda naming: (not naming.certain, naming.start - naming.stop))


def spans_of(name: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the name stands in the text as whole words."""
    if name and name in text:
        letter = r"\w" if text.isascii() else rf"[^\W{UNSPACED}]"
        for found in re.finditer(rf"(?<!{letter}){re.escape(name)}(?!{letter})", text):
            yield found.span()


def _called(store: Store, name: str) -> set[str]:
    sources, wanted = library.sources(store), plain(name)
    path = os.path.realpath(os.path.expanduser(name.replace("\0", "")))  # noqa: PTH111
    if exact := {key for key, source in sources.items() if source in (name, path)}:
        return exact
    if not wanted:
        return set()
    paths = {key: "/" + plain(source) for key, source in sources.items()}
    if files := {key for key, path in paths.items() if path.endswith(f"/{wanted}")}:
        # `a-b.md` and `a_b.md` are one name, unless one of them was spelled out.
        return {key for key in files if sources[key].replace("\\", "/").endswith(f"/{name}")} or files
    stems = {key for key, path in paths.items() if _without_extension(path).endswith(f"/{wanted}")}
    return stems | {key for title, key in _titles(store, wanted) if title == wanted}


def _ids_within(store: Store, text: str) -> Iterator[Naming]:
    for found in re.finditer(r"\bdoc (\d{1,18})\b", text):
        if ids := list(library.by_ids(store, [f"doc_{found[1]}"])):
            yield Naming(*found.span(), ids, certain=True)


def _files_within(store: Store, text: str) -> Iterator[Naming]:
    extensions = set(re.findall(r"(?<=\S)\.[a-z][a-z0-9]{1,7}(?![a-z0-9])", text))
    if not extensions:
        return
    paths: dict[str, dict[str, str]] = defaultdict(dict)
    for key, source in library.sources(store).items():
        if source.lower().endswith(tuple(extensions)):
            path = plain(source)
            paths[path.rpartition("/")[2]][key] = path
    for name, its_paths in paths.items():
        for start, stop in spans_of(name, text):
            yield _narrowed(Naming(start, stop, list(its_paths), certain=True), text, its_paths)


def _titles_within(store: Store, text: str) -> Iterator[Naming]:
    ids: dict[str, list[str]] = defaultdict(list)
    for title, key in _titles(store, text):
        ids[title].append(key)
    for title, keys in ids.items():
        for start, stop in spans_of(title, text):
            naming = Naming(start, stop, list(dict.fromkeys(keys)), certain=False)
            if text[:start].endswith("/"):
                paths = {d.id: _without_extension(plain(d.source)) for d in in_order(store, keys)}
                naming = _narrowed(naming, text, paths)
            yield naming


def _narrowed(naming: Naming, text: str, paths: dict[str, str]) -> Naming:
    """The naming with the folders that stand before it in the text, and only the documents in those."""
    said = text[: naming.stop]
    lengths = {}
    for key, path in paths.items():
        tails = [path, *(path[slash.end() :] for slash in re.finditer("/", path))]
        lengths[key] = next((len(tail) for tail in tails if said.endswith(tail)), 0)
    longest = max(lengths.values())
    ids = [key for key, length in lengths.items() if length == longest]
    return naming._replace(start=min(naming.start, naming.stop - longest), ids=ids)


def _titles(store: Store, text: str) -> list[tuple[str, str]]:
    """The plain titles and aliases that occur in the text, each with its document's id."""
    # SQLite sifts those of a large mailbox far faster than Python, but knows the case of ASCII letters only.
    rows = store.run(
        "SELECT text, thread FROM items INDEXED BY items_by_name WHERE kind = 'title'"
        " AND position IN (SELECT value FROM json_each(?1)) AND NOT hidden AND thread GLOB 'doc_*'"
        " AND (length(text) != octet_length(text)"
        " OR instr(?2, rtrim(replace(replace(replace(lower(text), '-', ''), '_', ''), ' ', ''), '.!,;')))",
        (json.dumps(_TITLES), text.replace(" ", "").encode(errors="replace").decode()),
    )
    return [(name, key) for title, key in rows if (name := plain(title)) in text]


def _without_extension(path: str) -> str:
    return re.sub(r"\.\w{1,8}$", "", path)
