"""The units of documents: a note's passages, a mail's sentences, a contact's fields, an event's day."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from aria_cli.answering import passages
from aria_cli.answering.unit import Unit
from aria_cli.documents import events, library
from aria_cli.documents.content import HEADING_SEPARATOR
from aria_cli.documents.library import Document
from aria_cli.language.lines import one_line
from aria_cli.language.tokens import terms
from aria_cli.search.question import Question
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_CONTEXT_CHARS = 80
_SEARCHED_FOR_OCCURRENCES = timedelta(days=400)  # so that a yearly event has one either side
_REPLY_MARKS = re.compile(r"^(?:(?:re|aw|fwd?|wg)\s*:\s*)+", re.IGNORECASE)
_ADDRESS = re.compile(r"\s*[<(][^\s<>()]+@[^\s<>()]+[>)]")
_GREETING_OR_SIGNATURE = re.compile(r"(?:[^\s\d:]+ ){0,3}[^\s\d:]*[^\s\d:.!?。]")
_SIGNATURE = re.compile(r"\n-- ?\n(?:.+\n?){1,6}\Z")
_WHO = ("Name", "Nickname", "Organisation", "Job title", "Role")


def of_chunks(store: Store, chunks: Sequence[Item], question: Question) -> dict[int, list[Unit]]:
    """By key, the units of each chunk. If the question names a contact, the other contacts have none."""
    documents = library.by_ids(store, {str(chunk.thread) for chunk in chunks})
    asked = {term for word in question.words for term in terms(word.text)}
    named = {key for key, one in documents.items() if one.kind == "contact" and asked & set(terms(one.title))}
    found = {}
    for chunk in chunks:
        document = documents[str(chunk.thread)]
        if document.kind == "mail":
            found[chunk.key] = of_mail(chunk, document)
        elif document.kind == "contact":
            is_another = named and document.id not in named
            found[chunk.key] = [] if is_another else _of_contact(chunk, document)
        elif document.kind == "event" and not chunk.position:
            found[chunk.key] = _of_event(store, chunk, document, question)
        else:
            found[chunk.key] = of_text(chunk, document.title)
    return found


def of_text(chunk: Item, title: str) -> list[Unit]:
    """Each passage under the title and its nearest heading."""
    section = chunk.label.rpartition(HEADING_SEPARATOR)[2]
    return [
        Unit(chunk, one.text, None, _context(title, one.heading or section), one.before, place)
        for place, one in enumerate(passages.cut(chunk.text) or [passages.Passage(chunk.text)])
    ]


def of_mail(chunk: Item, mail: Document) -> list[Unit]:
    """Each sentence under the sender and the subject. A mail with no text says its subject."""
    author = name_of(mail.author or "")
    context = _context(author, _REPLY_MARKS.sub("", mail.title))
    found = passages.cut(_SIGNATURE.sub("", body_of(chunk)))
    said = [one for one in found if not _GREETING_OR_SIGNATURE.fullmatch(one.text)] or found
    headers = [] if chunk.position else passages.fields(chunk.text.partition("\n")[0])
    said += [passages.Passage(f"{name}: {value}") for name, value in headers if name == "Attached"]
    return [
        Unit(chunk, one.text, None, context, one.before, place, author=author)
        for place, one in enumerate(said or [passages.Passage(mail.title)])
    ]


def body_of(chunk: Item) -> str:
    """A chunk of a mail without the row of its headers."""
    first, _, rest = chunk.text.partition("\n")
    return rest.strip() if not chunk.position and passages.fields(first) else chunk.text


def name_of(sender: str) -> str:
    return _ADDRESS.sub("", sender).strip('" ') or sender


def identity_of(card: str) -> list[str]:
    """A contact's names, organisation and trade."""
    return [value for name, value in passages.fields(card) if name in _WHO]


def _of_contact(chunk: Item, contact: Document) -> list[Unit]:
    who = identity_of(chunk.text)
    context = _context(*who or [contact.title])
    details = [f"{name}: {value}" for name, value in passages.fields(chunk.text) if name not in _WHO]
    said = [one for detail in details or [chunk.text] * (not who) for one in passages.cut(detail)]
    found = [Unit(chunk, one.text, context=context, place=at + 1) for at, one in enumerate(said)]
    return [*found, Unit(chunk, ", ".join(who), context="Contacts")] if who else found


def _of_event(store: Store, chunk: Item, event: Document, question: Question) -> list[Unit]:
    """The occurrence that the question is about, then the event's other details."""
    first, _, description = chunk.text.partition("\n")
    row = dict(passages.fields(first))
    start = _occurrence(store, event, question)
    if start is None:  # cancelled, a to-do, or long over
        return of_text(chunk, "Calendar")
    when = f"{start:%A %Y-%m-%d %H:%M}" if isinstance(start, datetime) else f"{start:%A %Y-%m-%d}"
    entry = ", ".join(filter(None, [event.title, row.get("Where"), when, row.get("Status")]))
    moment = start if isinstance(start, datetime) else datetime.combine(start, time()).astimezone()
    shown = ("When", "Where") if "Repeats" in row else ("Where",)
    details = [f"{name}: {value}" for name, value in list(row.items())[1:] if name not in shown]
    if " to " not in row.get("When", ""):  # else it also says when the event ends
        details = [one for one in details if not one.startswith("When:")]
    said = passages.cut("\n\n".join([*details, description]))
    return [
        Unit(chunk, entry, context="Calendar", occurrence=moment),
        *(
            Unit(chunk, one.text, None, _context("Calendar", event.title), place=at + 1, occurrence=moment)
            for at, one in enumerate(said)
        ),
    ]


def _occurrence(store: Store, event: Document, question: Question) -> date | None:
    """The start of the one within the days named; else of the next, or if that is asked for, the last."""
    now, today = store.now(), store.today()
    days = [day for period in question.periods for day in period]
    first, last = (
        min([today - _SEARCHED_FOR_OCCURRENCES, *days]),
        max([today + _SEARCHED_FOR_OCCURRENCES, *days]),
    )
    starts = [one.start for one in events.between(store, first, last, only=event.id)]
    named = [s for s in starts if any(a <= _day(s) <= b for a, b in question.periods)]
    starts = named or starts
    over = [s for s in starts if (s < now if isinstance(s, datetime) else s < today)]
    ahead = starts[len(over) :]
    return next(iter([*over[-1:], *ahead] if looks_back(question) else [*ahead[:1], *over[-1:]]), None)


def looks_back(question: Question) -> bool:
    return question.intent.looks_back or "newest" in question.orders


def _day(start: date) -> date:
    return start.date() if isinstance(start, datetime) else start


def _context(*names: str) -> str:
    return one_line(", ".join(dict.fromkeys(filter(None, names))), _CONTEXT_CHARS)
