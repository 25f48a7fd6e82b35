"""Tells the user what an import has withheld because it was forgotten, and why."""

from collections.abc import Sequence
from datetime import datetime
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
    return _at(
        source, count, f"Withheld {_counted(count, 'sentence or line', 'sentences or lines')} {what}", where
    )


def _at(source: str, count: int, what: str, places: Sequence[str]) -> list[Withheld]:
    listed = "; ".join([*places[:_NAMED], *([f"{len(places) - _NAMED:,} more"] if places[_NAMED:] else [])])
    reason = f"{what}: {listed}." if listed else f"{what}."
    return [Withheld(source, count, reason, tuple(places))] if count else []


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


def of_messages(source: str, times: Sequence[datetime | None]) -> list[Withheld]:
    """A message is named by its time, since its id or its title may hold what was forgotten."""
    what = f"Withheld all or part of {_counted(len(times), 'message', 'messages')}, forgotten or expired"
    places = dict.fromkeys(f"of {time.astimezone():%Y-%m-%d %H:%M}" for time in times if time)
    return _at(source, len(times), what, list(places))


def of_list(source: str, numbers: Sequence[int]) -> list[Withheld]:
    what = f"Withheld all or part of {_counted(len(numbers), 'entry', 'entries')} that you forgot"
    return _at(source, len(numbers), what, [f"entry {number:,}" for number in numbers])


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
