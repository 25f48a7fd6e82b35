"""What an import or a sync did."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

Outcome = Literal[
    "added", "updated", "unchanged", "removed", "skipped", "junk", "moved", "messages", "claims", "proposals"
]


@dataclass(frozen=True, slots=True)
class ImportFailure:
    source: str
    reason: str
    remedy: str = ""  # the end of `reason`, where it is known to be one


@dataclass(frozen=True, slots=True)
class Withheld:
    """What was kept out of one source because it was forgotten. Importing with `again` brings it."""

    source: str
    count: int  # sentences, rows and list items, or else whole documents, messages or claims
    reason: str
    places: tuple[str, ...] = ()  # where each piece stands, in words


@dataclass(frozen=True, slots=True)
class Caveat:
    """A source that was imported, though part of it could not be read or its encoding was guessed."""

    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class ImportReport:
    """The first four count documents, messages and claims alike."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    failed: tuple[ImportFailure, ...] = ()
    skipped: int = 0  # empty, of another type, or kept out by the user
    moved: int = 0  # of the updated
    messages: int = 0  # of the added
    claims: int = 0  # of the added
    proposals: int = 0  # found in chats, and waiting for review
    withheld: tuple[Withheld, ...] = ()
    warnings: tuple[Caveat, ...] = ()
    junk: int = 0  # of the skipped: spam and deleted mail


def report_of(
    counts: Mapping[Outcome, int],
    failed: Iterable[ImportFailure],
    withheld: Iterable[Withheld] = (),
    warnings: Iterable[Caveat] = (),
) -> ImportReport:
    tallies = {str(outcome): count for outcome, count in counts.items()}
    return ImportReport(failed=tuple(failed), withheld=tuple(withheld), warnings=tuple(warnings), **tallies)
