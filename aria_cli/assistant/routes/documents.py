"""Answers from the documents: passages, one named note, lists and counts, and the newest."""

import re
from dataclasses import replace

from aria_cli.assistant import cues, quoting
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import stated
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.focus import focus_of
from aria_cli.assistant.routes.naming import Named, documents_named, tags_named
from aria_cli.assistant.routes.searching import LISTED, recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import guides, library
from aria_cli.documents.library import Document
from aria_cli.documents.note_links import NoteLinks
from aria_cli.language.lines import one_line
from aria_cli.language.phrases import table
from aria_cli.language.tokens import terms
from aria_cli.search.hit import Hit
from aria_cli.search.hits import hits_of
from aria_cli.search.search import search
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_of

NEWEST = 10
OPENING_CHUNKS = 6
_MOST_MATCHES = 2_000


def find_named(situation: Situation) -> Evidence | None:
    """Passages from the documents that the question names, or whose tag it names. None if it names none."""
    if named := documents_named(situation):
        return _from_named(situation, named)
    tags, rest = tags_named(situation)
    if not tags or situation.reading.kind == "documents-count":
        return None
    if not focus_of(situation.about(rest)).subject:
        return everything(situation)
    threads = [document.id for document in _tagged(situation.store, tags)]
    hits = recalled(situation, rest, kinds=["chunk"], threads=threads) if threads else []
    if hits:
        return _quoted(situation.about(rest), _passages(hits))
    return _listed(situation, _tagged(situation.store, tags), tags)


def latest(situation: Situation) -> Evidence:
    """The newest documents and feed items, by date alone."""
    store, focus = situation.store, focus_of(situation)
    if tags := tags_named(situation).tags:
        newest = sorted(_tagged(store, tags), key=lambda document: document.date, reverse=True)
    else:
        newest = library.newest(store, LISTED * 10, feeds_only=bool(cues.find("feeds", situation.text)))
    shown = [d for d in _of_kind_asked(situation, newest) if focus.covers(d.date.date())][:NEWEST]
    if not shown:
        return Evidence("latest", answer=say("no_latest", situation.text))
    hits, lines = [], []
    for document in shown:
        hits += (opening := _chunks(store, document, 1))
        bodies = (quoting.body_of(hit).removeprefix(document.title) for hit in opening)
        start = "".join(f": {one_line(body, 140)}" for body in bodies)
        lines.append(f"{document.date:%Y-%m-%d} **{one_line(document.title, 120)}**{start.rstrip(': ')}")
    return Evidence("latest", hits, bulleted(situation, say("latest", situation.text), lines))


def count(situation: Situation) -> Evidence:
    """How many documents there are, counted over the whole store."""
    heading = _heading(situation, _asked_for(situation), tags_named(situation).tags)
    return Evidence("documents", answer=heading)


def everything(situation: Situation) -> Evidence:
    """A list of the documents that the question asks for."""
    return _listed(situation, _asked_for(situation), tags_named(situation).tags)


def _from_named(situation: Situation, named: list[Named]) -> Evidence:
    store, first = situation.store, named[0]
    if first.want == "subject":
        return _led_by(situation, first.documents)
    for each in named:
        if each.is_ambiguous:
            heading = say("which_document", situation.text, name=each.name)
            return _list(situation, heading, each.documents, with_ids=True)
    documents = list({document.id: document for each in named for document in each.documents}.values())
    if first.want in ("links", "backlinks"):
        between = NoteLinks(store)
        linked = (between.links if first.want == "links" else between.backlinks)(documents[0])
        heading = say(first.want, situation.text, name=documents[0].title, count=len(linked))
        return _list(situation, heading, linked)
    asked = situation.about(first.rest)
    is_summary = first.want == "summary" or not focus_of(asked).subject
    is_bundle = len(documents) > len(named)  # such as a mailbox, which nobody wants read out whole
    if is_summary and is_bundle:
        return _listed(situation, documents, [])
    whole = [] if is_bundle else [hit for document in documents for hit in _chunks(store, document)]
    if is_summary:
        openings = [hit for document in documents for hit in _chunks(store, document, 1)]
        summary = "\n\n".join(guides.overview(store, document) for document in documents)
        return Evidence("documents", openings, otherwise=summary, quoted=openings, whole=whole)
    hits = recalled(situation, first.rest, kinds=["chunk"], threads=[document.id for document in documents])
    if not hits and not first.certain:  # "the lease" may be another document than the note called Lease
        elsewhere = recalled(situation, situation.text, kinds=["chunk"])
        if elsewhere and elsewhere[0].thread != documents[0].id:
            return Evidence("documents", elsewhere)
    return _quoted(asked, Evidence("documents", hits, whole=whole) if whole else _passages(hits))


def _led_by(situation: Situation, documents: list[Document]) -> Evidence:
    """The notes that are named for a subject, before those that only mention it."""
    store = situation.store
    others = recalled(situation, situation.text, kinds=["chunk"])
    best = max((hit.score for hit in others), default=0.0)
    own = [replace(hit, score=best) for d in documents[:NEWEST] for hit in _chunks(store, d, OPENING_CHUNKS)]
    openings = list({hit.thread: hit for hit in reversed(own)}.values())[::-1]
    hits = [*own, *(hit for hit in others if hit.id not in {each.id for each in own})]
    quotes = "\n\n".join(quoting.quote(situation, hit) for hit in openings)
    return Evidence("documents", hits, otherwise=quotes or None, quoted=openings)


def _passages(hits: list[Hit]) -> Evidence:
    return Evidence("documents", hits, instruction="" if hits else "No document says anything on this.")


def _quoted(asked: Situation, evidence: Evidence) -> Evidence:
    """Without a model, quote what answers, or else the best chunk: the question has said where to look."""
    if not evidence.hits:
        return evidence
    if judge_of(asked.store) and (answered := stated.verified(asked, evidence)).answered:
        return answered
    best = evidence.hits[0]
    return replace(evidence, otherwise=quoting.quote(asked, best), quoted=[best])


def _listed(situation: Situation, documents: list[Document], tags: list[str]) -> Evidence:
    return _list(situation, _heading(situation, documents, tags), documents)


def _heading(situation: Situation, documents: list[Document], tags: list[str]) -> str:
    return say("tagged" if tags else "documents", situation.text, tag=", ".join(tags), count=len(documents))


def _list(
    situation: Situation, heading: str, documents: list[Document], *, with_ids: bool = False
) -> Evidence:
    lines = [
        f"{one_line(d.title, 120)} ({d.source}" + (f", {d.date:%Y-%m-%d}, {d.id})" if with_ids else ")")
        for d in documents[:LISTED]
    ]
    return Evidence(
        "documents", answer=bulleted(situation, heading, lines, len(documents), "aria documents list")
    )


def _asked_for(situation: Situation) -> list[Document]:
    """The documents, narrowed by the tags, kind, collection, dates and subject that the question names."""
    store = situation.store
    tags, rest = tags_named(situation)
    focus = focus_of(situation.about(re.sub("|".join(_kinds().values()), "", rest, flags=re.I)))
    documents = _of_kind_asked(situation, _tagged(store, tags) if tags else library.listed(store))
    documents = [document for document in documents if focus.covers(document.date.date())]
    if cues.find("pdfs", rest):
        documents = [document for document in documents if document.source.lower().endswith(".pdf")]
    if cues.find("pinned", rest):
        documents = [document for document in documents if document.pinned]
    if not focus.subject:
        return documents
    wanted = set(terms(focus.subject))
    if collected := [d for d in documents if d.collection and wanted == set(terms(d.collection))]:
        return collected
    threads = {hit.thread for hit in search(store, focus.subject, limit=_MOST_MATCHES, kinds=["chunk"])}
    return [document for document in documents if document.id in threads]


def _tagged(store: Store, tags: list[str]) -> list[Document]:
    """The documents that have every one of the tags."""
    first, *others = (library.listed(store, tag=tag) for tag in tags)
    shared = {document.id for document in first}.intersection(*({d.id for d in each} for each in others))
    return [document for document in first if document.id in shared]


def _of_kind_asked(situation: Situation, documents: list[Document]) -> list[Document]:
    kinds = [kind for kind, words in _kinds().items() if re.search(words, situation.text, re.IGNORECASE)]
    return [document for document in documents if not kinds or document.kind in kinds]


def _kinds() -> dict[str, str]:
    return dict(table("notes", "en")["kinds"])


def _chunks(store: Store, document: Document, limit: int = -1) -> list[Hit]:
    return hits_of(store, library.chunk_keys(store, document.id, limit))
