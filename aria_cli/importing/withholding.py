"""Tells the user what an import has withheld because it was forgotten, and why."""

from collections.abc import Sequence
from itertools import groupby

from aria_cli.documents import library
from aria_cli.documents.gaps import BODY, Place
from aria_cli.errors import Remedy
from aria_cli.importing.report import Withheld
from aria_cli.language.lines import one_line
from aria_cli.listener import Listener

_NAMED = 5
_QUOTED_CHARS = 50
_SECTIONS = {library.TITLE: "title", library.TAGS: "tags", library.AUTHOR: "author", library.LINKS: "links"}


def of_document(source: str, place: str = "") -> Withheld:
    """`place` says which of the file's documents it is, as "Message 12" does."""
    return Withheld(source, 1, f"{place or 'It'} was forgotten, so it stays out.", (place,) if place else ())


def of_parts(
    source: str, places: Sequence[Place], count: int = 0, *, changed: bool = False
) -> list[Withheld]:
    """For a document that lacks a unit at each place, or else `count` units at places that are not known."""
    count = len(places) or count
    # Units that follow each other are one piece, which is named by its first.
    firsts = [next(run) for _, run in groupby(places, key=lambda place: (place.section, place.after))]
    where = tuple(dict.fromkeys(map(_in_words, firsts)))
    what = "that you forgot, or that seems to be an edit of it" if changed else "that you forgot"
    listed = "; ".join([*where[:_NAMED], *([f"{len(where) - _NAMED:,} more"] if where[_NAMED:] else [])])
    reason = f"Withheld {_counted(count, 'sentence or line', 'sentences or lines')} {what}"
    return (
        [Withheld(source, count, f"{reason}: {listed}." if listed else f"{reason}.", where)] if count else []
    )


def _in_words(place: Place) -> str:
    if place.section != BODY:
        return f"in its {_SECTIONS.get(place.section, 'name')}"
    words = [
        place.page and f"on page {place.page}",
        place.line and f"near line {place.line}",
        place.heading and f"under “{one_line(place.heading, _QUOTED_CHARS)}”",
        f"after “{one_line(place.after, _QUOTED_CHARS)}”" if place.after else "at the start",
    ]
    return ", ".join(word for word in words if word)


def of_messages(source: str, count: int) -> list[Withheld]:
    reason = f"Withheld all or part of {_counted(count, 'message', 'messages')}: forgotten, or expired."
    return [Withheld(source, count, reason)] if count else []


def of_list(source: str, count: int) -> list[Withheld]:
    reason = f"Withheld all or part of {_counted(count, 'entry', 'entries')} that you forgot."
    return [Withheld(source, count, reason)] if count else []


def of_export(source: str, count: int) -> list[Withheld]:
    records = _counted(count, "record", "records")
    reason = f"Withheld all or part of {records} that this store has forgotten, suspended or let expire."
    return [Withheld(source, count, reason)] if count else []


def tell(listener: Listener, withheld: Sequence[Withheld], remedy: str = Remedy.IMPORT_AGAIN) -> None:
    """Give a notice for each of the first few sources. The report has them all."""
    for one in withheld[:_NAMED]:
        listener.advise(f"{one.source}: {one.reason}", remedy)
    if more := len(withheld[_NAMED:]):
        listener.notice(f"Something forgotten was withheld from {_counted(more, 'more file', 'more files')}.")


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
