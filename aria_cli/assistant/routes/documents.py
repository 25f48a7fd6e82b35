"""The documents and latest routes."""

from pathlib import PurePath

from aria_cli.assistant import cues
from aria_cli.assistant.asked import taken_apart
from aria_cli.assistant.quoting import body_of
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.listing import bulleted
from aria_cli.assistant.routes.searching import LISTED, recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.language.lines import one_line
from aria_cli.language.repeats import literal_pattern
from aria_cli.language.tokens import terms
from aria_cli.recall.hit import Hit
from aria_cli.recall.hits import hits_of
from aria_cli.recall.search import search
from aria_cli.store.store import Store

NEWEST = 10
OPENING_CHUNKS = 6
_MOST_MATCHES = 2_000


def find(situation: Situation) -> Evidence:
    """Passages from all documents, or from those that the question names by file name."""
    store = situation.store
    named = _named(store, situation.text)
    hits = recalled(situation, situation.text, kinds=["chunk"], threads=[d.id for d in named] or None)
    if named and not hits:  # as for "summarise report.pdf"
        hits = _opening(store, named[0], OPENING_CHUNKS)
    return Evidence("documents", hits, instruction="" if hits else "No document says anything on this.")


def find_in_own(situation: Situation) -> Evidence:
    """Passages from the user's own documents, which no catalogue is."""
    own = library.ids_where(situation.store, catalogue=False)
    return Evidence(
        "documents", recalled(situation, situation.text, kinds=["chunk"], threads=own) if own else []
    )


def latest(situation: Situation) -> Evidence:
    """The newest documents and feed items, by date alone."""
    asked = taken_apart(situation)
    feeds_only = "feed IS NOT NULL" if cues.find("feeds", situation.text) else "true"
    newest = library.select(
        situation.store, f"{feeds_only} ORDER BY date DESC, key DESC LIMIT ?", [LISTED * 10]
    )
    shown = [document for document in newest if asked.covers(document.date.date())][:NEWEST]
    if not shown:
        return Evidence("latest", answer=say("no_latest", situation.text))
    hits, lines = [], []
    for document in shown:
        hits += (opening := _opening(situation.store, document, 1))
        start = "".join(f": {one_line(body_of(hit).removeprefix(document.title), 140)}" for hit in opening)
        lines.append(f"{document.date:%Y-%m-%d} **{one_line(document.title, 120)}**{start.rstrip(': ')}")
    return Evidence("latest", hits, bulleted(situation, say("latest", situation.text), lines))


def count(situation: Situation) -> Evidence:
    """How many documents there are, counted over the whole store."""
    return Evidence("documents", answer=say("documents", situation.text, count=len(_asked_for(situation))))


def everything(situation: Situation) -> Evidence:
    documents = _asked_for(situation)
    lines = [f"{one_line(d.title, 120)} ({d.source})" for d in documents[:LISTED]]
    heading = say("documents", situation.text, count=len(documents))
    return Evidence(
        "documents", answer=bulleted(situation, heading, lines, len(documents), "aria documents list")
    )


def _asked_for(situation: Situation) -> list[Document]:
    """The documents, narrowed by the kind, collection, dates and subject that the question names."""
    asked = taken_apart(situation)
    documents = [
        document for document in library.listed(situation.store) if asked.covers(document.date.date())
    ]
    if cues.find("pdfs", situation.text):
        documents = [document for document in documents if document.source.lower().endswith(".pdf")]
    if cues.find("pinned", situation.text):
        documents = [document for document in documents if document.pinned]
    if not asked.subject:
        return documents
    wanted = set(terms(asked.subject))
    if collected := [d for d in documents if d.collection and wanted == set(terms(d.collection))]:
        return collected
    threads = {
        hit.thread for hit in search(situation.store, asked.subject, limit=_MOST_MATCHES, kinds=["chunk"])
    }
    return [document for document in documents if document.id in threads]


def _named(store: Store, text: str) -> list[Document]:
    if not cues.find("file_name", text):
        return []
    seen = cues.edges(text)
    names = ((document, PurePath(document.source).name) for document in library.listed(store))
    return [d for d, name in names if name.lower() in seen.lower() and literal_pattern([name]).search(seen)]


def _opening(store: Store, document: Document, chunks: int) -> list[Hit]:
    sql = (
        "SELECT key FROM items WHERE thread = ? AND +kind = 'chunk' AND NOT hidden ORDER BY position LIMIT ?"
    )
    return hits_of(store, store.column(sql, (document.id, chunks)))
